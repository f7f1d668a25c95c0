test(
  'desktop',
  find_program('desktop.sh'),
  env: {'STRIDESCOPE_CLI': cli_program.full_path(), 'DATA_BUILD_DIR': fs.parent(desktop_file.full_path())},
  depends: [cli_program, desktop_file, metainfo_file],
  protocol: 'tap',
  suite: 'desktop',
)
