project(
  'stridescope',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.stridescope.Stridescope'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

worker_dir = get_option('libexecdir') / meson.project_name()
python_dir = get_option('datadir') / meson.project_name() / 'python'

config = configuration_data()
config.set_quoted('SS_APPLICATION_ID', application_id)
config.set_quoted('SS_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('SS_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('SS_WORKER_DIR', get_option('prefix') / worker_dir)
config.set_quoted('SS_PYTHON_DIR', get_option('prefix') / python_dir)
config.set_quoted('SS_SCHEMA_DIR', get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas')
configure_file(output: 'config.h', configuration: config)

add_project_arguments('-D_GNU_SOURCE', '-DG_LOG_DOMAIN="stridescope"', '-Wshadow', language: 'c')
includes = include_directories('.', 'core')

gio = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
libm = cc.find_library('m')

mlir_libdir = get_option('mlir_prefix') / 'lib'
# By its full name, since conda-forge has no libMLIR.so and later versions rename the XeGPU passes.
mlir_shared = mlir_libdir / 'libMLIR.so.22.1'
assert(fs.is_file(mlir_shared), mlir_shared + ' is missing. Install MLIR 22, or name its prefix with -Dmlir_prefix.')
mlir_headers = declare_dependency(compile_args: ['-isystem', get_option('mlir_prefix') / 'include'])
shared_llvm = cc.find_library('LLVM-22', dirs: mlir_libdir)
libstdcxx = cc.find_library('stdc++')

# The engine starts for every command, and does so sooner with MLIR linked in, and LLVM too if it has archives.
archives = run_command(
  ['find', mlir_libdir / '.', '-maxdepth', '1', '-name', 'libMLIR*.a', '-o', '-name', 'libLLVM*.a'],
  check: true,
)
compression = [dependency('zlib'), dependency('libzstd', required: false)]
static_mlir = declare_dependency(
  link_args: [
    archives.stdout().strip().split('\n'),
    '-Wl,--gc-sections',
    '-Wl,--exclude-libs,ALL',
    # Binutils 2.40 would turn a `push` in conda-forge's archives into a `call`.
    '-Wl,--no-relax',
  ],
  dependencies: [fs.is_file(mlir_libdir / 'libLLVMSupport.a') ? compression : shared_llvm, libstdcxx],
)

# Tests link far sooner with the shared library.
shared_mlir = declare_dependency(
  dependencies: [
    cc.find_library('MLIRCAPIRegisterEverything', dirs: mlir_libdir),
    cc.find_library('MLIRCAPIIR', dirs: mlir_libdir),
    declare_dependency(link_args: [mlir_shared, '-Wl,-rpath,' + mlir_libdir]),
    shared_llvm,
    libstdcxx,
  ],
)

subdir('data')
subdir('core')
if get_option('window')
  subdir('ui')
endif
subdir('python')
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
