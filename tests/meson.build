subdir('property')
subdir('ir')
