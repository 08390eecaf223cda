# The narrow network goes on by self-play.
kind: train
seed: 9
start_from: runs/stage-6
rules: [{rules: standard, weight: 2}, basic, tournament]
budget: {cpu_time: 40m}
records: false
checkpoint_every: 5m
selfplay: {search: puct, simulations: 48, gumbel: {noise: 0.5}}
training:
  batch: 1024
  reuse: 2
  learning_rate: 6e-4
  warmup_steps: 100
  decay_share: 0.6
  weight_decay: 0.03
  window: {share: 1, min_samples: 100_000, max_samples: 8_000_000}
matches: {count: 0}
