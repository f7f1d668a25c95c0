core_sources += files(
  'changes.c',
  'fix.c',
  'generated.c',
  'judge.c',
  'objections.c',
  'own-edit.c',
  'reasons.c',
  'recompiler.c',
  'recording.c',
  'round.c',
)
