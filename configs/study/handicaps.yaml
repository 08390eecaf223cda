# What one or two more pieces are worth.
extends: adapted.yaml
games: 2000
variants: [basic, standard]
grid:
  reserve.black: [12, 13, 14]
