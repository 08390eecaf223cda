# Which smallest change makes Standard fair? A real answer takes more simulations, and a margin of 0.02.
kind: solve
goal: smallest_change
rules: standard
players: [{simulations: 8}]
margin: 0.04
variants:
  - {reserve: {black: 13}}
  - {reserve: {white: 11}}
  - {reserve: 8}
  - {reserve: 7}
  - {reserve: 6}
  - {captures_to_win: 3}
  - {captures_to_win: 3, reserve: {black: 13}}
  - {captures_to_win: 5, reserve: {black: 13}}
