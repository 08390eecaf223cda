# Does the pie rule make each game fair? The rate is the opener's.
kind: balance
games: 5000
players: [{simulations: 64}]
variants:
  - {name: basic, rules: {base: basic, pie: true}}
  - {name: standard, rules: {base: standard, pie: true}}
  - {name: tournament, rules: {base: tournament, pie: true}}
skill: {doublings: 0}
