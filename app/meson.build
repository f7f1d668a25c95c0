cli_program = executable(
  'stridescope-cli',
  files(
    'cli-accepted.c',
    'cli-clock.c',
    'cli-input.c',
    'cli-options.c',
    'cli-output.c',
    'cli-replace.c',
    'command-accept.c',
    'command-capture.c',
    'command-check.c',
    'command-compare.c',
    'command-facts.c',
    'command-fix.c',
    'command-graph.c',
    'command-opt.c',
    'command-report.c',
    'command-review-folder.c',
    'command-review.c',
    'command-steps.c',
    'stridescope-cli.c',
  ),
  recorder_files,
  dependencies: html,
  install: true,
)

layout_worker = executable(
  'stridescope-layout',
  'stridescope-layout.c',
  graph_plan_source,
  dependencies: [core, dependency('libgvc', include_type: 'system')],
  install: true,
  install_dir: worker_dir,
)

if get_option('window')
  window_program = executable('stridescope', 'stridescope.c', dependencies: ui, install: true)
  # Beside the program, so that it runs without being installed.
  compiled_schema = custom_target(
    input: settings_schema,
    output: 'gschemas.compiled',
    command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', '@SOURCE_ROOT@' / 'data'],
    build_by_default: true,
  )
endif

engine_worker = executable(
  'stridescope-engine',
  'stridescope-engine.c',
  dependencies: [engine_code, static_mlir],
  install: true,
  install_dir: worker_dir,
  install_rpath: mlir_libdir,
)
