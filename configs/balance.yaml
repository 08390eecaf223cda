# Is Basic fair, and what do one more piece for Black, or shorter rows, do to it?
kind: balance
games: 1000
players:
  - random
  - {type: classic, depth: 2}
  - {simulations: 32}
variants:
  - {name: plain, rules: basic}
  - {name: Black has 13, rules: {base: basic, reserve: {black: 13}}}
  - {name: rows of three, rules: {base: basic, row_length: 3}}
