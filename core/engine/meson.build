# What runs in the engine process, on MLIR.
engine_sources = []
subdir('algebra')
subdir('compilers')
subdir('dataflow')
subdir('emit')
subdir('interpreter')
subdir('ir')
subdir('launches')
subdir('lower')
subdir('passes')
subdir('server')
subdir('targets')
subdir('tiles')

engine_library = static_library(
  'stridescope-engine',
  engine_sources,
  gnome.compile_resources(
    'syntax-resource',
    '../../data/syntax.gresource.xml',
    source_dir: '../../data',
    c_name: 'ss_syntax',
  ),
  dependencies: [core, mlir_headers, libm],
)
engine_code = declare_dependency(link_with: engine_library, dependencies: [core, mlir_headers, libm])
engine = declare_dependency(dependencies: [engine_code, shared_mlir])
