cli_tests += [[find_program('manual.sh'), 'manual']]
