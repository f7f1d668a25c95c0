test('document', executable('test-document', 'test-document.c', dependencies: core), protocol: 'tap', suite: 'input')
foreach name : ['observed', 'triton-3-9']
  cli_tests += [[find_program(name + '.sh'), 'input']]
endforeach
