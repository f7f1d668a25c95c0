# The build tree gets a copy, so that the program records without being installed.
recorder_files = [fs.copyfile('sitecustomize.py', install: true, install_dir: python_dir)]
recorder_files += fs.copyfile('recompile.py', install: true, install_dir: python_dir)
install_data('record', install_dir: python_dir, install_mode: 'rwxr-xr-x')
subdir('stridescope')
