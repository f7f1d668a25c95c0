executable('predict', 'predict.c', dependencies: round_trip)

cli_tests += [[find_program('predictions.sh'), 'compilers']]

foreach name : ['axis-info', 'intel']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: round_trip),
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    protocol: 'tap',
    suite: 'compilers',
  )
endforeach
