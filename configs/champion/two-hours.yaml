# Trains a network of the shipped model's shape from random weights, in one stage of two core-hours.
kind: train
rules: [{rules: standard, weight: 2}, basic, tournament]
budget: {cpu_time: 120m}
records: false
checkpoint_every: 5m
network: {width: 32, hidden: 96, residual_layers: 2}
selfplay: {search: puct, simulations: 40, gumbel: {noise: 0.5}}
training:
  batch: 1024
  reuse: 2
  learning_rate: 2.5e-3
  weight_decay: 0.04
  warmup_steps: 300
  decay_share: 0.6
  window: {share: 0.2, max_samples: 2_500_000}
matches: {count: 0}
