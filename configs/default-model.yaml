# The recipe of the model that ships, models/default.safetensors. After the run:
#   scripts/gipfel export runs/default-model --format quantised --out models/default.safetensors
kind: train
rules:
  - {rules: standard, weight: 2}
  - basic
  - tournament
budget:
  games: 40_000
records: false
matches: {count: 1}
