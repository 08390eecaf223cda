# Rates the model for potentials against classic.
kind: match
rules: ultimate
games: 200
players:
  - {simulations: 400}
  - {type: classic, depth: 3}
