cli_tests += [[find_program('xegpu.sh'), 'xegpu'], [find_program('guards.sh'), 'xegpu']]

test(
  'layout',
  executable('test-layout', 'test-layout.c', dependencies: core),
  protocol: 'tap',
  suite: 'xegpu',
)
