# A transformer, trained and evaluated on a GPU. Run it with CUDA LibTorch:
#   GIPFEL_PYTORCH=python3 scripts/gipfel run configs/gpu.yaml
# To play the result, distil it into a line model with distil.yaml.
kind: train
device: cuda
rules: [basic, standard, tournament]
budget:
  time: 12h
network: {type: transformer, channels: 128, layers: 6, heads: 8}
records: false
checkpoint_every: 5m
selfplay: {simulations: 32}
training:
  batch: 2048
  learning_rate: 1e-3
  warmup_steps: 1000
  window: {min_samples: 100_000, max_samples: 2e7}
# A GPU's match lasts as long as its longest game, so short searches keep the ratings quick.
matches: {count: 12, rating_simulations: 16}
