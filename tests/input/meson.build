foreach name : ['document', 'prefixes']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: core), protocol: 'tap', suite: 'input')
endforeach
foreach name : ['logs', 'observed', 'triton-3-9']
  cli_tests += [[find_program(name + '.sh'), 'input']]
endforeach
