foreach name : ['chains', 'compare', 'formats', 'paths', 'review']
  cli_tests += [[find_program(name + '.sh'), 'export']]
endforeach
