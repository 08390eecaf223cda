# The long stage of the narrow network.
extends: stage-7.yaml
seed: 10
start_from: runs/stage-7
budget: {cpu_time: 285m}
selfplay: {simulations: 64}
training:
  batch: 2048
  reuse: 3
  learning_rate: 1.1e-3
  warmup_steps: 1000
  decay_share: 0.8
  window: {share: 0.7, min_samples: 500_000, max_samples: 20_000_000}
