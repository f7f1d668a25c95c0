round_trip = declare_dependency(
  link_with: static_library('round-trip', 'round-trip.c', dependencies: engine),
  include_directories: '.',
  dependencies: engine,
)
executable('reprint', 'reprint.c', dependencies: round_trip)
