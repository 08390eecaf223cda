# With 0.2.0's models, this made suites/standard.json, as the run's suite.json. The games are played by three different
# models. Fetch the oldest first:
#   mkdir -p runs && git show e7f0a12:models/default.safetensors > runs/wide.safetensors
extends: ../suite.yaml
game_models: [default, models/potentials.safetensors, runs/wide.safetensors]
