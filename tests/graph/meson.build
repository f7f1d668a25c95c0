foreach name : ['excerpts', 'graph', 'lane-map', 'moves', 'review']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
      dependencies: graph,
    ),
    env: {'STRIDESCOPE_WORKER_DIR': meson.project_build_root() / 'app'},
    protocol: 'tap',
    suite: 'graph',
    timeout: 120,
  )
endforeach
