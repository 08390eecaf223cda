# Continues from the model that potentials-1.yaml made.
extends: potentials-1.yaml
seed: 2
start_from: default
budget: {cpu_time: 110m}
training:
  learning_rate: 1.4e-3
  window: {min_samples: 100_000, max_samples: 3_000_000, share: 0.5}
