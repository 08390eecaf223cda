# Does first-play urgency help? The match stops as soon as the sequential test can tell.
kind: match
games: 20_000
sprt: {elo0: 0, elo1: 10}
players:
  - {name: default, simulations: 100}
  - {name: no urgency, simulations: 100, puct: {first_play_urgency: 0}}
