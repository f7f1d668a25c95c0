# For any test that needs Triton. build-aux/test installs it there.
triton_python = meson.project_build_root() / 'triton' / 'bin' / 'python'

foreach name : ['recorder', 'pytorch']
  test(
    name,
    find_program(name + '.sh'),
    args: triton_python,
    env: {'STRIDESCOPE_CLI': cli_program.full_path()},
    depends: [cli_program, engine_worker],
    protocol: 'tap',
    suite: 'recorder',
    timeout: 600,
  )
endforeach

cli_tests += [[find_program('startup.sh'), 'recorder']]
