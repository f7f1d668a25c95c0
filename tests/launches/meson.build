test(
  'closed-form',
  executable(
    'test-closed-form',
    files('../property/cases.c', 'test-closed-form.c'),
    link_with: generator_library,
    dependencies: engine,
  ),
  args: files('../../data/examples/matmul_grouped.ttir', 'kernels/overrun.ttir'),
  protocol: 'tap',
  suite: 'launches',
  timeout: 300,
)

cli_tests += [[find_program('launches.sh'), 'launches']]

benchmark(
  'launches',
  executable('bench-launches', files('../benchmark/measure.c', 'bench-launches.c'), dependencies: gio),
  args: [cli_program, files('kernels/overrun.ttir'), meson.current_build_dir()],
  depends: engine_worker,
  verbose: true,
)
