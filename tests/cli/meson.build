foreach name : ['accepted', 'baseline', 'commands', 'graph', 'inputs', 'overview', 'replace', 'sarif', 'workers']
  cli_tests += [[find_program(name + '.sh'), 'cli']]
endforeach
