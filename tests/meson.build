subdir('property')
