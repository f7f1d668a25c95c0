core_sources += files(
  'arena.c',
  'channel.c',
  'columns.c',
  'json.c',
  'paths.c',
  'phrase.c',
  'shared.c',
  'sharing.c',
  'write.c',
)
