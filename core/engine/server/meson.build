engine_sources += files('answer-check.c', 'describe-fact.c', 'server.c', 'take-snapshot.c')
