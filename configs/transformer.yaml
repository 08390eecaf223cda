# A very small transformer for a minute on the CPU: enough to see the path work, not to get strong.
kind: train
budget:
  time: 1m
network: {type: transformer, channels: 32, layers: 2, heads: 2}
round_games: 64
selfplay: {simulations: 8}
training:
  batch: 128
  reuse: 2
  warmup_steps: 20
  window: {min_samples: 2000}
matches: {count: 2, simulations: 16}
