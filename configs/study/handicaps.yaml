# What one or two more pieces are worth. The model knows such positions from the middle of its games.
kind: balance
games: 2000
players: [{simulations: 16}]
variants: [basic, standard]
grid:
  reserve.black: [12, 13, 14]
skill: {doublings: 0}
