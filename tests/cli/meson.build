foreach name : ['commands', 'graph', 'inputs']
  cli_tests += [[find_program(name + '.sh'), 'cli']]
endforeach
