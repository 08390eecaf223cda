# Trains a line network on another run's games, whatever network played them, and plays none itself.
# Name the run with --set shards=FOLDER; as it stands, it follows selfplay.yaml.
kind: train
shards: runs/selfplay
training:
  reuse: 4
  window: {share: 1, max_samples: 1e7}
matches: {count: 4}
