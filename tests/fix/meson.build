test(
  'fix',
  find_program('fix.sh'),
  args: triton_python,
  env: {'STRIDESCOPE_CLI': cli_program.full_path()},
  depends: [cli_program, engine_worker],
  protocol: 'tap',
  suite: 'fix',
  timeout: 900,
)

if get_option('window')
  program = executable(
    'test-editing',
    'test-editing.c',
    c_args: test_paths + ['-DTESTS="@0@"'.format(meson.project_source_root() / 'tests'), '-DPYTHON="@0@"'.format(triton_python)],
    link_with: driver,
    dependencies: ui,
  )
  test(
    'editing',
    xvfb_run,
    args: xvfb_arguments + program,
    env: window_environment,
    depends: [compiled_schema, cli_program, engine_worker],
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endif
