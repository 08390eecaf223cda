# This makes suites/ultimate.json. Only one of standard.yaml's models plays potentials, and its search is slower.
extends: standard.yaml
rules: ultimate
positions: 2000
game_models: [runs/potentials-0.2.0.safetensors]
game_simulations: 8
model: runs/potentials-0.2.0.safetensors
simulations: 256
