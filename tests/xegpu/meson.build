test(
  'xegpu',
  find_program('xegpu.sh'),
  env: {'STRIDESCOPE_CLI': cli_program.full_path()},
  depends: [cli_program, engine_worker],
  protocol: 'tap',
  suite: 'xegpu',
  timeout: 300,
)
test(
  'layout',
  executable('test-layout', 'test-layout.c', dependencies: core),
  protocol: 'tap',
  suite: 'xegpu',
)
