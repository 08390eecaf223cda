# The network grows to twice the width.
extends: stage-1.yaml
seed: 2
start_from: runs/stage-1
budget: {cpu_time: 90m}
network: {width: 64, hidden: 128, residual_layers: 2}
round_games: 0
selfplay: {simulations: 40}
training:
  batch: 1024
  learning_rate: 2.5e-3
  weight_decay: 0.04
  warmup_steps: 300
  decay_share: 0.4
  window: {share: 0.15, min_samples: 100_000, max_samples: 1_500_000}
matches: {count: 4, games: 20, final_games: 20}
