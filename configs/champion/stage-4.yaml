# Continues stage 3, with the defaults for a run that starts from a model.
kind: train
seed: 4
start_from: runs/stage-3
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
