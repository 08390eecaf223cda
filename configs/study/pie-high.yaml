# The same between stronger players, who judge the first turns better.
extends: pie.yaml
games: 2500
players: [{simulations: 400}]
