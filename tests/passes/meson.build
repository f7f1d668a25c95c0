cli_tests += [[find_program('outputs.sh'), 'passes']]

foreach name : ['kernels', 'steps']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: core),
    env: {
      'G_TEST_SRCDIR': meson.current_source_dir(),
      'STRIDESCOPE_WORKER_DIR': fs.parent(engine_worker.full_path()),
    },
    depends: engine_worker,
    protocol: 'tap',
    suite: 'passes',
    timeout: 300,
  )
endforeach

test(
  'languages',
  executable('test-languages', 'test-languages.c', dependencies: engine),
  env: {'G_TEST_SRCDIR': meson.current_source_dir(), 'TRANSLATIONS_DIR': meson.project_build_root() / 'po'},
  depends: translations,
  protocol: 'tap',
  suite: 'passes',
)

test('limits', executable('test-limits', 'test-limits.c', dependencies: engine), protocol: 'tap', suite: 'passes')
