# The same between strong players.
extends: low.yaml
games: 10_000
players: [{simulations: 64}]
skill: {doublings: 4, games: 200}
