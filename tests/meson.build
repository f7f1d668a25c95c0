subdir('check')
subdir('property')
subdir('ir')
