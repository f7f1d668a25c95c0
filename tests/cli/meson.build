foreach name : ['baseline', 'commands', 'graph', 'inputs', 'replace', 'workers']
  cli_tests += [[find_program(name + '.sh'), 'cli']]
endforeach
