# Is the default policy temperature better than 1.5? The match stops as soon as the test can tell.
kind: match
games: 6000
sprt: {elo0: 0, elo1: 10}
players:
  - {name: default, simulations: 100}
  - {name: temperature 1.5, simulations: 100, puct: {policy_temperature: 1.5}}
