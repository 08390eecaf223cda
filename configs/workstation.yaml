# A larger network for all three rule sets, sized for 8 to 32 cores and 8 GB of memory.
# Running it again with a raised budget extends a finished run.
kind: train
rules:
  - {rules: standard, weight: 2}
  - basic
  - tournament
budget:
  time: 4h
network: {width: 64, residual_layers: 2}
records: false
checkpoint_every: 5m
selfplay: {simulations: 64}
training:
  batch: 4096
  learning_rate: 2.5e-3
  weight_decay: 0.04
  warmup_steps: 500
  window: {min_samples: 200_000, max_samples: 1e7}
matches: {count: 20}
