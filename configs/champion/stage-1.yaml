# The shipped model's first stage: the small network, which learns quickest at the start.
kind: train
rules:
  - {rules: standard, weight: 2}
  - basic
  - tournament
budget: {cpu_time: 15m}
records: false
checkpoint_every: 2m
round_games: 256
training:
  window: {max_samples: 600_000}
matches: {count: 4, games: 40, final_games: 40, simulations: 64, max_depth: 4}
