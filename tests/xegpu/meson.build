cli_tests += [[find_program('xegpu.sh'), 'xegpu'], [find_program('guards.sh'), 'xegpu']]

test(
  'layout',
  executable('test-layout', 'test-layout.c', dependencies: core),
  protocol: 'tap',
  suite: 'xegpu',
)

test(
  'outline',
  executable('test-outline', 'test-outline.c', dependencies: engine),
  protocol: 'tap',
  suite: 'xegpu',
  timeout: 120,
)

test(
  'lanes',
  executable('test-lanes', 'test-lanes.c', '../property/cases.c', link_with: generator_library, dependencies: engine),
  protocol: 'tap',
  suite: 'xegpu',
  timeout: 300,
)
