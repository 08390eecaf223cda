# A network of half the width learns from those two stages' games. It plays more simulations in the
# same time.
kind: train
seed: 7
rules: [{rules: standard, weight: 2}, basic, tournament]
shards: [runs/stage-4, runs/stage-5]
records: false
checkpoint_every: 10m
network: {width: 32, hidden: 96, residual_layers: 2}
training:
  reuse: 3
  learning_rate: 3e-3
  weight_decay: 0.03
  decay_share: 0.7
  held_out_share: 0.002
  window: {max_samples: 8_000_000, share: 1}
matches: {count: 0}
