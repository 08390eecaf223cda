# Changes to Standard. The model first learns each one, Standard too, at an equal budget.
kind: balance
rules: standard
games: 4000
players: [{simulations: 16}]
variants:
  - {name: Standard}
  - {name: GIPF pieces must be taken, must_take_gipfs: true}
  - {name: the last GIPF piece may go, last_gipf_loses: false}
  - {name: five captures win, captures_to_win: 5}
  - {name: reserves of 9, reserve: 9}
adapt:
  budget: {games: 1000}
  selfplay: {simulations: 16}
  training: {learning_rate: 2e-4}
skill: {doublings: 0}
