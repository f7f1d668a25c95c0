foreach name : ['compare', 'formats', 'review']
  test(
    name,
    find_program(name + '.sh'),
    env: {'STRIDESCOPE_CLI': cli_program.full_path()},
    depends: [cli_program, engine_worker, layout_worker],
    protocol: 'tap',
    suite: 'export',
    timeout: 240,
  )
endforeach
