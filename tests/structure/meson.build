cli_tests += [[find_program('structure.sh'), 'structure']]
