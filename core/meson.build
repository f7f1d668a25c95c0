# What the window and the command line need. No MLIR and no GTK.
core_sources = []
# What runs in the engine process, on MLIR.
engine_sources = []
subdir('analysis')
subdir('base')
subdir('check')
subdir('compare')
subdir('emit')
subdir('engine')
subdir('export')
subdir('input')
subdir('ir')
subdir('lower')
subdir('passes')
subdir('target')
subdir('tiles')
subdir('trace')

core_library = static_library(
  'stridescope-core',
  core_sources,
  include_directories: includes,
  dependencies: [gio, json_glib],
)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: [gio, json_glib])

engine_library = static_library(
  'stridescope-engine',
  engine_sources,
  gnome.compile_resources(
    'syntax-resource',
    '../data/syntax.gresource.xml',
    source_dir: '../data',
    c_name: 'ss_syntax',
  ),
  dependencies: [core, mlir, libm],
)
engine = declare_dependency(link_with: engine_library, dependencies: [core, mlir, libm])

subdir('graph')
subdir('html')
