cli_program = executable(
  'stridescope-cli',
  files(
    'cli-input.c',
    'cli-options.c',
    'cli-output.c',
    'command-facts.c',
    'command-graph.c',
    'command-opt.c',
    'command-report.c',
    'command-steps.c',
    'stridescope-cli.c',
  ),
  dependencies: graph,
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
