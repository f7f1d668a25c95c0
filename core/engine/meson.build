core_sources += files('check-client.c', 'client.c', 'time-limit.c', 'worker.c')
engine_sources += files('answer-check.c', 'describe-fact.c', 'server.c', 'take-snapshot.c')
