# What do drawn turns cost? The random turns make the games differ, so these players are left alone.
# Run it again with --set varied_turns=40.
kind: balance
games: 6000
rules: {base: standard, reserve: {black: 14}}
players: [{simulations: 8}]
black: {simulations: 4}
opening_turns: 4
skill: {doublings: 0}
