round_trip = declare_dependency(
  link_with: static_library('round-trip', 'round-trip.c', dependencies: engine),
  include_directories: '.',
  dependencies: engine,
)
executable('reprint', 'reprint.c', dependencies: round_trip)

test(
  'reader',
  executable('test-reader', 'test-reader.c', dependencies: round_trip),
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
  protocol: 'tap',
  suite: 'ir',
)
