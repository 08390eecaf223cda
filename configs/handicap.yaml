# How many more pieces does the weaker player need for an even game? The stronger one plays White.
kind: balance
rules: standard
players: [{type: classic, depth: 3}]
black: {type: classic, depth: 2}
grid:
  reserve.black: [12, 14, 16, 18, 20, 22]
opening_turns: 2
precision: 0.03
margin: 0.06
skill: {doublings: 0}
