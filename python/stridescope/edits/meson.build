foreach name : [
  '__init__.py',
  'calls.py',
  'compiler.py',
  'descriptors.py',
  'expressions.py',
  'files.py',
  'helpers.py',
  'indices.py',
  'matrix.py',
  'patch.py',
  'polynomial.py',
  'proposals.py',
  'rebuild.py',
  'server.py',
  'speller.py',
  'statements.py',
  'unused.py',
  'values.py',
  'workspace.py',
]
  recorder_files += fs.copyfile(name, install: true, install_dir: python_dir / 'stridescope' / 'edits')
endforeach
