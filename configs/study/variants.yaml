# Changes to Standard.
extends: adapted.yaml
rules: standard
games: 8000
variants:
  - {name: Standard}
  - {name: GIPF pieces must be taken, must_take_gipfs: true}
  - {name: the last GIPF piece may go, last_gipf_loses: false}
  - {name: five captures win, captures_to_win: 5}
  - {name: reserves of 9, reserve: 9}
  - {name: reserves of 6, reserve: 6}
  - {name: five captures win and Black has 13, captures_to_win: 5, reserve: {black: 13}}
