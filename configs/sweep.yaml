# Which learning rate is best for a very short run? Each trial gets the same time.
kind: sweep
rules: basic
seeds: 2
stages: 2
train:
  budget: {time: 10s}
  network: {hidden: 64}
  round_games: 100
  selfplay: {simulations: 24}
  training: {batch: 256, warmup_steps: 20, window: {min_samples: 5000}}
vary:
  training.learning_rate: [1e-4, 2e-3, 8e-3]
ladder: {games: 40, simulations: 32, classic_depth: 3}
