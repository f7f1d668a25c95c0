foreach name : [
  '__init__.py',
  'arguments.py',
  'compilation.py',
  'definitions.py',
  'entry.py',
  'failures.py',
  'inductor_hooks.py',
  'names.py',
  'py.typed',
  'recorder.py',
  'selection.py',
  'signature.py',
  'startup.py',
  'tensors.py',
  'triton_hooks.py',
]
  recorder_files += fs.copyfile(name, install: true, install_dir: python_dir / 'stridescope')
endforeach
subdir('edits')
