# Is the default policy temperature better than 1? The match stops as soon as the test can tell.
kind: match
games: 6000
sprt: {elo0: 0, elo1: 20}
players:
  - {name: default, simulations: 32}
  - {name: temperature 1, simulations: 32, puct: {policy_temperature: 1}}
