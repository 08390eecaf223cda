# Trains a model for all three official rule sets from random weights. It needs 8 GB of memory, and
# suits 16 core-hours or more. Running it again with a raised budget extends a finished run.
kind: train
rules:
  - {rules: standard, weight: 3}
  - basic
  - tournament
budget:
  time: 4h
records: false
checkpoint_every: 5m
selfplay: {simulations: 64}
training:
  batch: 4096
  reuse: 3
  learning_rate: 2.5e-3
  weight_decay: 0.015
  warmup_steps: 300
  decay_share: 0.75
  td_lambda: 0.75
  value_weight: 6
  foresight_weight: 0.3
  window: {share: 0.2, min_samples: 100_000, max_samples: 2e7}
matches: {count: 16, rating_share: 0.02}
