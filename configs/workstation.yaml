# A larger network for all three rule sets, sized for 8 to 32 cores and 16 GB of memory.
# Running it again with a raised budget extends a finished run.
kind: train
rules:
  - {rules: standard, weight: 2}
  - basic
  - tournament
budget:
  time: 4h
network: {width: 64, hidden: 256, residual_layers: 2}
records: false
checkpoint_every: 5m
selfplay:
  simulations: 128
  gumbel: {considered: 16}
training:
  batch: 4096
  warmup_steps: 500
  window: {min_samples: 200_000, max_samples: 3e7}
matches: {count: 20, games: 100, final_games: 400, max_depth: 6}
