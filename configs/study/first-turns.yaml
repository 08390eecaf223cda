# The first turn is random, because the model would otherwise nearly always open the same way.
kind: balance
games: 5000
players: [{simulations: 64}]
variants: [basic, standard, tournament]
opening_turns: 1
skill: {doublings: 0}
