install_data(
  'comparison.schema.json',
  'report.schema.json',
  'triton-syntax.txt',
  install_dir: get_option('datadir') / meson.project_name(),
)

install_man('stridescope-cli.1')
install_data(
  'stridescope-cli.bash',
  rename: 'stridescope-cli',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)

if get_option('window')
  install_man('stridescope.1')
  window_resources = gnome.compile_resources(
    'resources',
    'window.gresource.xml',
    c_name: 'ss',
    extra_args: '--manual-register',
  )
  settings_schema = files(application_id + '.gschema.xml')
  install_data(settings_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data(
    'icons' / application_id + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps',
  )
  install_data(
    'icons' / application_id + '-symbolic.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'symbolic' / 'apps',
  )
  install_data(
    application_id + '.mime.xml',
    rename: application_id + '.xml',
    install_dir: get_option('datadir') / 'mime' / 'packages',
  )
  metainfo_file = i18n.merge_file(
    input: application_id + '.metainfo.xml.in',
    output: application_id + '.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'metainfo',
  )
  desktop_file = i18n.merge_file(
    input: application_id + '.desktop.in',
    output: application_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  gnome.post_install(
    glib_compile_schemas: true,
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
