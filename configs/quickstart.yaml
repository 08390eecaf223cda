# Trains a Standard player from random weights in five minutes on two cores.
kind: train
rules: standard
budget:
  time: 5m
training:
  window: {max_samples: 600_000}
