# How well do the games tell two players apart? Run it as it is, and with --set openings=default.
kind: match
games: 4000
players: [{simulations: 16}, {simulations: 8}]
