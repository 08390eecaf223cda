# The same between stronger players.
extends: pie.yaml
games: 2500
players: [{simulations: 400}]
