engine_sources += files(
  'contract.c',
  'fields.c',
  'hints.c',
  'hopper.c',
  'instruction.c',
  'plane.c',
  'rules.c',
  'scalars.c',
  'tests.c',
  'verdict.c',
  'witness.c',
  'xe2.c',
)
