engine_sources += files(
  'conditions.c',
  'hardware.c',
  'hints.c',
  'instruction.c',
  'plane.c',
  'scalars.c',
  'verdict.c',
  'witness.c',
)
