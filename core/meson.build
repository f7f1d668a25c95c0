# What the window and the command line need. No MLIR and no GTK.
# Of graph/, only the wording of facts, which needs no Pango.
core_sources = files('graph/describe.c')
subdir('base')
subdir('client')
subdir('compare')
subdir('edits')
subdir('input')
subdir('model')
subdir('present')

core_library = static_library(
  'stridescope-core',
  core_sources,
  include_directories: includes,
  dependencies: [gio, json_glib],
)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: [gio, json_glib])

subdir('engine')
subdir('graph')
subdir('present/html')
