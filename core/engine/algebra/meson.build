engine_sources += files(
  'algebra.c',
  'axis-info.c',
  'bounds.c',
  'expr.c',
  'logic.c',
  'operators.c',
  'prover.c',
)
