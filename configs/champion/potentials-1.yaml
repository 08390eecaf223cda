# Trains the model for potentials, grown from a model of the base game.
kind: train
seed: 1
start_from: models/default.safetensors
rules:
  - {rules: ultimate, weight: 12}
  - {base: standard, potentials: {tamsk: 3}}
  - {base: standard, potentials: {zertz: 3}}
  - {base: standard, potentials: {dvonn: 3}}
  - {base: standard, potentials: {yinsh: 3}}
  - {base: standard, potentials: {punct: 3}}
  - {base: standard, potentials: {tamsk: 6}, weight: 0.5}
  - {base: standard, potentials: {zertz: 6}, weight: 0.5}
  - {base: standard, potentials: {dvonn: 6}, weight: 0.5}
  - {base: standard, potentials: {yinsh: 6}, weight: 0.5}
  - {base: standard, potentials: {punct: 6}, weight: 0.5}
budget: {cpu_time: 72m}
records: false
checkpoint_every: 3m
selfplay: {search: puct, simulations: 32, gumbel: {noise: 0.7}}
training:
  batch: 1024
  reuse: 2
  learning_rate: 1.8e-3
  warmup_steps: 300
  weight_decay: 0.03
  decay_share: 0.6
  window: {min_samples: 30_000, max_samples: 2_000_000, share: 0.3}
matches: {count: 4, rating_share: 0.02, final_games: 0}
