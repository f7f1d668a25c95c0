core_sources += files('arena.c', 'shared.c')
