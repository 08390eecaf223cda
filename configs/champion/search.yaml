# A sequential test of one part of the search, which the second player lacks. To test another part,
# edit that player's `puct`.
kind: match
rules: [{rules: standard, weight: 2}, basic, tournament]
games: 4000
sprt: {elo0: 0, elo1: 25}
players:
  - {name: with, simulations: 64}
  - {name: without, simulations: 64, puct: {first_play_urgency: 0}}
