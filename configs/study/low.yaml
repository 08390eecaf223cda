# White's advantage in the three rule sets, between weak players.
kind: balance
games: 100_000
players: [random, {simulations: 4}]
variants: [basic, standard, tournament]
sampled_turns: 30
skill: {doublings: 2, games: 200}
