# Repeats pie.yaml's study between stronger players.
extends: pie.yaml
games: 2500
players: [{simulations: 400}]
