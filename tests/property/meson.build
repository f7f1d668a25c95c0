generator_library = static_library('generator', 'generator.c', 'values.c', 'writer.c', dependencies: core)
executable('print-kernel', 'print-kernel.c', link_with: generator_library, dependencies: core)

# Kernels that once broke a property.
found = files(
  'found/hoisted-shape.ttir',
  'found/huge-origin.ttir',
  'found/left-edge.ttir',
  'found/narrow-quotient.ttir',
  'found/narrow-transpose.ttir',
  'found/racing-planes.ttir',
  'found/replaced-start.ttir',
  'found/unbounded-rows.ttir',
  'found/wrapped-rows.ttir',
)

test(
  'facts',
  executable(
    'test-facts',
    files('cases.c', 'oracle.c', 'symbols.c', 'test-facts.c'),
    link_with: generator_library,
    dependencies: engine,
  ),
  args: found,
  protocol: 'tap',
  suite: 'property',
  timeout: 300,
)

test(
  'algebra',
  executable('test-algebra', 'cases.c', 'test-algebra.c', dependencies: engine),
  protocol: 'tap',
  suite: 'property',
  timeout: 300,
)

test(
  'rewrites',
  executable('test-rewrites', 'cases.c', 'test-rewrites.c', link_with: generator_library, dependencies: engine),
  args: found,
  protocol: 'tap',
  suite: 'property',
  timeout: 600,
)
