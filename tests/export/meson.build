foreach name : ['compare', 'formats', 'instructions', 'paths', 'review']
  cli_tests += [[find_program(name + '.sh'), 'export']]
endforeach
