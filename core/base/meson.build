core_sources += files('arena.c', 'paths.c', 'phrase.c', 'shared.c', 'sharing.c')
