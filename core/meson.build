# What the window and the command line need. No MLIR and no GTK.
core_library = static_library(
  'stridescope-core',
  files(
    'base/arena.c',
    'engine/client.c',
    'engine/worker.c',
    'trace/codec.c',
    'trace/input.c',
    'trace/schemas.c',
    'trace/snapshot.c',
    'trace/trace.c',
  ),
  include_directories: includes,
  dependencies: [gio, json_glib],
)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: [gio, json_glib])
