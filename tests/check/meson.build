foreach name : ['ops', 'check', 'probe']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', 'fixtures.c', dependencies: engine),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    protocol: 'tap',
    suite: 'check',
    timeout: 120,
  )
endforeach

test(
  'command',
  find_program('command.sh'),
  env: {'STRIDESCOPE_CLI': cli_program.full_path()},
  depends: [cli_program, engine_worker],
  protocol: 'tap',
  suite: 'check',
  timeout: 300,
)
