# How many more pieces does Black need at 16 simulations, against each of these?
kind: solve
rules: standard
players: [{simulations: 20}, {simulations: 28}, {simulations: 40}, {simulations: 64}]
black: {simulations: 16}
opening_turns: 2 # Without random turns, the rate only reflects the model's favourite lines.
adapt: {budget: {games: 600}, selfplay: {simulations: 32}}
margin: 0.04
grid:
  reserve.black: [12, 13, 14, 15, 16, 17, 18]
