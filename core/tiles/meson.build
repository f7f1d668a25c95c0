engine_sources += files(
  'access.c',
  'blame.c',
  'box.c',
  'descriptor-source.c',
  'descriptor.c',
  'intel.c',
  'obstacles.c',
  'parent.c',
  'straighten.c',
  'surface.c',
  'tile.c',
  'transfer-op.c',
)
