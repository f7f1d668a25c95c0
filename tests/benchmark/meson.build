benchmark_kernels = declare_dependency(sources: files('kernels.c'), include_directories: '.', dependencies: gio)
benchmark_program = executable('command-line', 'command-line.c', 'measure.c', dependencies: benchmark_kernels)

floor_program = find_program('mlir-opt', dirs: get_option('mlir_prefix') / 'bin', required: false)
if floor_program.found()
  benchmark(
    'command-line',
    benchmark_program,
    args: [
      cli_program,
      floor_program.full_path(),
      files('../../data/examples/matmul_grouped.ttir'),
      meson.current_build_dir() / 'work',
    ],
    depends: [engine_worker, layout_worker],
    timeout: 900,
    verbose: true,
  )
endif

benchmark(
  'scale',
  executable('scale', 'scale.c', 'measure.c', dependencies: benchmark_kernels),
  args: [cli_program, meson.current_build_dir() / 'scale-work'],
  depends: [engine_worker, layout_worker],
  timeout: 900,
  verbose: true,
)
