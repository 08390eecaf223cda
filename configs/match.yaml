# Is the shipped model at 64 simulations stronger than classic at depth 5?
kind: match
games: 200
players:
  - {type: mcts, simulations: 64}
  - {type: classic, depth: 5}
