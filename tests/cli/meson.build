foreach name : ['baseline', 'commands', 'graph', 'inputs', 'workers']
  cli_tests += [[find_program(name + '.sh'), 'cli']]
endforeach
