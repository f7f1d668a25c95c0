programs_dir = meson.project_build_root() / 'app'
test_paths = [
  '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
  '-DSTORED="@0@"'.format(meson.project_source_root() / 'tests' / 'stored'),
  '-DWORKER_DIR="@0@"'.format(programs_dir),
]
subdir('crashing')
test_paths += '-DCRASHING_WORKER_DIR="@0@"'.format(crashing_worker_dir)
driver = static_library('driver', 'driver.c', c_args: test_paths, dependencies: ui)

# Always on a display of their own, since they press real keys.
xvfb_run = find_program('xvfb-run', required: false, disabler: true)
xvfb_arguments = ['--auto-servernum', '--server-args=-screen 0 1280x720x24']
window_environment = {
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  'GDK_BACKEND': 'x11',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': programs_dir,
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'none',
  'LANGUAGE': 'en',
  'STRIDESCOPE_WORKER_DIR': programs_dir,
  'XDG_CONFIG_HOME': meson.current_build_dir() / 'home',
  'XDG_DATA_HOME': meson.current_build_dir() / 'home',
}

foreach name : ['answers', 'comparing', 'debugger', 'desktop', 'inputs', 'instructions', 'launches', 'merging', 'notes', 'overview', 'overwriting', 'recovery', 'running', 'sharing']
  program = executable('test-' + name, 'test-@0@.c'.format(name), c_args: test_paths, link_with: driver, dependencies: ui)
  test(
    name,
    xvfb_run,
    args: xvfb_arguments + program,
    env: window_environment,
    depends: [compiled_schema, crashing_workers],
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endforeach

benchmark(
  'window',
  xvfb_run,
  args: xvfb_arguments + executable('bench-frames', 'bench-frames.c', c_args: test_paths, link_with: driver, dependencies: ui),
  env: window_environment + {'G_SLICE': 'always-malloc'},
  depends: compiled_schema,
  timeout: 900,
  verbose: true,
)

benchmark(
  'window-scale',
  xvfb_run,
  args: xvfb_arguments + executable('bench-scale', 'bench-scale.c', c_args: test_paths, link_with: driver, dependencies: [ui, benchmark_kernels]),
  env: window_environment + {'G_SLICE': 'always-malloc'},
  depends: compiled_schema,
  timeout: 900,
  verbose: true,
)

benchmark(
  'overview',
  xvfb_run,
  args: xvfb_arguments + executable('bench-overview', 'bench-overview.c', c_args: test_paths, link_with: driver, dependencies: ui),
  env: window_environment,
  depends: compiled_schema,
  timeout: 900,
  verbose: true,
)
