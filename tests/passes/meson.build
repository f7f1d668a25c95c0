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
