# The long stage: deeper searches, a longer memory and a gentler rate.
extends: stage-2.yaml
seed: 3
start_from: runs/stage-2
budget: {cpu_time: 256m}
selfplay: {simulations: 56}
training:
  learning_rate: 1.8e-3
  weight_decay: 0.03
  decay_share: 0.5
  window: {max_samples: 1_500_000, share: 0.2}
matches: {count: 4, games: 10, final_games: 10}
