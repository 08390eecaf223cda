# What the studies of variants share. The model first learns each variant, at an equal budget.
kind: balance
players: [{simulations: 16}]
adapt:
  budget: {games: 1000}
  selfplay: {simulations: 16}
  training: {learning_rate: 2e-4}
skill: {doublings: 0}
