core_sources += files('arena.c', 'phrase.c', 'shared.c')
