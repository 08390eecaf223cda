# From the shipped model, which stage 3 made, with the defaults for continuing.
kind: train
seed: 4
start_from: default
rules:
  - {rules: standard, weight: 2}
  - basic
  - tournament
budget: {cpu_time: 110m}
records: false
checkpoint_every: 5m
training:
  window: {max_samples: 4_000_000}
matches: {count: 4, final_games: 0}
