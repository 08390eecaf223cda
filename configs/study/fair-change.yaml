# Which smallest change makes Standard fair?
kind: solve
goal: smallest_change
rules: standard
games: 3000
variants:
  - {reserve: {black: 13}}
  - {reserve: {white: 11}}
  - {must_take_gipfs: true}
  - {last_gipf_loses: false}
  - {reserve: 11}
  - {reserve: 10}
  - {pie: true}
  - {captures_to_win: 5}
  - {must_take_gipfs: true, last_gipf_loses: false}
