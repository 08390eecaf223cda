# Every first turn, drawn at random: left to itself, the model nearly always opens the same way.
kind: balance
games: 5000
players: [{simulations: 64}]
variants: [basic, standard, tournament]
opening_turns: 1
skill: {doublings: 0}
