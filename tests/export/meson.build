foreach name : ['chains', 'compare', 'formats', 'instructions', 'paths', 'review']
  cli_tests += [[find_program(name + '.sh'), 'export']]
endforeach
