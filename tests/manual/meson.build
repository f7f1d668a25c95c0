cli_tests += [[find_program('manual.sh'), 'manual']]

test(
  'tutorial',
  find_program('tutorial.sh'),
  args: triton_python,
  env: {'STRIDESCOPE_CLI': cli_program.full_path()},
  depends: [cli_program, engine_worker, layout_worker],
  protocol: 'tap',
  suite: 'manual',
  timeout: 300,
)
