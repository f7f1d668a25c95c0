cli_program = executable(
  'stridescope-cli',
  files(
    'cli-input.c',
    'cli-options.c',
    'cli-output.c',
    'command-facts.c',
    'command-opt.c',
    'command-report.c',
    'command-steps.c',
    'stridescope-cli.c',
  ),
  dependencies: core,
  install: true,
)
