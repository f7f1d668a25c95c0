engine_sources += files(
  'block-op.c',
  'block-pointer.c',
  'cache-hints.c',
  'descriptor.c',
  'gather-pointers.c',
  'gather.c',
  'place.c',
  'pointers.c',
  'replace.c',
  'scalars.c',
  'spelling.c',
    'symbols.c',
)
