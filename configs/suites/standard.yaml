# This makes suites/standard.json, as the run's suite.json. Fetch its models first:
#   mkdir -p runs
#   git show e7f0a12:models/default.safetensors > runs/default-0.1.0.safetensors
#   git show 68d2a7d:models/default.safetensors > runs/default-0.2.0.safetensors
#   git show 68d2a7d:models/potentials.safetensors > runs/potentials-0.2.0.safetensors
extends: ../suite.yaml
game_models: [runs/default-0.2.0.safetensors, runs/potentials-0.2.0.safetensors, runs/default-0.1.0.safetensors]
model: runs/default-0.2.0.safetensors
