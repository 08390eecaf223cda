# Repeats low.yaml's study between strong players.
extends: low.yaml
precision: 0.02
games: 0
players: [{simulations: 400}, {simulations: 1600}]
