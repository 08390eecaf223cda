# With 0.2.0's models, this made suites/ultimate.json. Only one shipped model plays potentials, and its search is slower.
extends: ../suite.yaml
rules: ultimate
positions: 2000
game_simulations: 8
simulations: 256
