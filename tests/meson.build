# Shell tests of the command line, as [script, suite], which the folders add to.
cli_tests = []

subdir('recorder')
subdir('benchmark')
subdir('check')
subdir('property')
subdir('ir')
subdir('compilers')
subdir('input')
subdir('launches')
subdir('fuzz')
subdir('passes')
subdir('cli')
subdir('export')
subdir('graph')
subdir('xegpu')
subdir('manual')
subdir('stored')
subdir('structure')
if get_option('window')
  subdir('desktop')
  subdir('ui')
endif
subdir('fix')

foreach cli_test : cli_tests
  test(
    fs.stem(cli_test[0].full_path()),
    cli_test[0],
    env: {'STRIDESCOPE_CLI': cli_program.full_path()},
    depends: [cli_program, engine_worker, layout_worker],
    protocol: 'tap',
    suite: cli_test[1],
    timeout: 300,
  )
endforeach
