# What is more search worth? Add `checkpoints: runs/quickstart` to rate that run's models too.
kind: ladder
games: 60
players:
  - {type: classic, depth: 4}
  - {type: classic, depth: 5}
  - {simulations: 1}
  - {simulations: 2}
  - {simulations: 4}
  - {simulations: 8}
  - {simulations: 16}
