cli_tests += [[find_program('stored.sh'), 'stored']]
