# Which smallest change makes Standard fair? The model first learns each candidate, at an equal budget.
kind: solve
goal: smallest_change
rules: standard
players: [{simulations: 64}]
adapt: {budget: {games: 600}, selfplay: {simulations: 32}}
variants:
  - {reserve: {black: 13}}
  - {reserve: {white: 11}}
  - {must_take_gipfs: true}
  - {last_gipf_loses: false}
  - {reserve: 11}
  - {reserve: 10}
  - {reserve: 9}
  - {reserve: 8}
  - {captures_to_win: 5, reserve: {black: 13}}
  - {captures_to_win: 4, reserve: {black: 13}}
  - {captures_to_win: 3, reserve: {black: 13}}
  - {pie: true}
  - {captures_to_win: 3}
  - {captures_to_win: 5}
  - {captures_to_win: 7}
  - {must_take_gipfs: true, last_gipf_loses: false}
  - {must_take_gipfs: true, pie: true}
  - {must_take_gipfs: true, reserve: 11}
