# Workers for a run in which a pass crashes or hangs.
crashing_worker_dir = meson.current_build_dir()
crashing_workers = [
  executable('stridescope-engine', 'engine.c', c_args: test_paths, dependencies: core),
  custom_target(input: layout_worker, output: 'stridescope-layout', command: ['cp', '@INPUT@', '@OUTPUT@']),
]
