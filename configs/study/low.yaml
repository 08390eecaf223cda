# Repeats official.yaml's study at other strengths.
extends: official.yaml
games: 3600
players: [random, {simulations: 16}, {simulations: 256}]
skill: {doublings: 0}
