executable('predict', 'predict.c', dependencies: round_trip)
