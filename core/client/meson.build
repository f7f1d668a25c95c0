core_sources += files('check-client.c', 'client.c', 'time-limit.c', 'worker.c')
