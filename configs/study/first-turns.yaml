# Every first turn, drawn at random: left to itself, the model nearly always opens the same way.
kind: balance
games: 8000
players: [{simulations: 16}]
variants: [basic, standard]
opening_turns: 1
sampled_turns: 30
skill: {doublings: 0}
