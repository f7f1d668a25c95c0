engine_sources += files(
  'block-op.c',
  'block-plan.c',
  'block-pointer.c',
  'cache-hints.c',
  'descriptor.c',
  'gather-pointers.c',
  'gather.c',
  'place.c',
  'pointers.c',
  'replace.c',
  'scalars.c',
  'symbols.c',
)
