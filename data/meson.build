install_data('report.schema.json', 'triton-syntax.txt', install_dir: get_option('datadir') / meson.project_name())

if get_option('window')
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
  desktop_file = i18n.merge_file(
    input: application_id + '.desktop.in',
    output: application_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  gnome.post_install(glib_compile_schemas: true)
endif
