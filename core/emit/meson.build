engine_sources += files(
  'block-op.c',
  'block-pointer.c',
  'descriptor.c',
  'gather-pointers.c',
  'gather.c',
  'place.c',
  'replace.c',
  'scalars.c',
  'symbols.c',
)
