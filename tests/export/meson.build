foreach name : ['compare', 'formats', 'review']
  cli_tests += [[find_program(name + '.sh'), 'export']]
endforeach
