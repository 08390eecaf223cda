# Repeats official.yaml's study between strong players.
extends: low.yaml
games: 1200
players: [{simulations: 1600}]
