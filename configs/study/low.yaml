# Measures White's advantage in the three rule sets, from random play to 100 simulations.
kind: balance
precision: 0.01
games: 100_000 # This is an upper limit. At 4 simulations many games repeat, and count once.
players: [random, {simulations: 4}, {simulations: 16}, {simulations: 100}]
variants: [basic, standard, tournament]
skill: {doublings: 0}
