core_sources += files(
  'advance.c',
  'aspects.c',
  'comparison.c',
  'departure.c',
  'fingerprint.c',
  'index.c',
  'match-accesses.c',
  'match-arguments.c',
  'meaning.c',
  'side.c',
  'words.c',
)
