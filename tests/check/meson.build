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

cli_tests += [[find_program('command.sh'), 'check']]
