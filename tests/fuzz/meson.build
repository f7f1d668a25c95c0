foreach name : ['assumption', 'launch', 'reader', 'splitter', 'table']
  source = 'fuzz-' + name + '.c'
  if get_option('fuzzers')
    executable('fuzz-' + name, source, 'libfuzzer.c', dependencies: [engine, round_trip], link_args: '-fsanitize=fuzzer')
  else
    test(
      'replay-' + name,
      executable('replay-' + name, source, 'replay.c', dependencies: [engine, round_trip]),
      env: {'G_TEST_SRCDIR': meson.current_source_dir() / name},
      protocol: 'tap',
      suite: 'fuzz',
    )
  endif
endforeach
