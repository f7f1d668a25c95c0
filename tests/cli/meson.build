foreach name : ['commands', 'graph', 'inputs']
  test(
    name,
    find_program(name + '.sh'),
    env: {'STRIDESCOPE_CLI': cli_program.full_path()},
    depends: [cli_program, engine_worker, layout_worker],
    protocol: 'tap',
    suite: 'cli',
    timeout: 120,
  )
endforeach
