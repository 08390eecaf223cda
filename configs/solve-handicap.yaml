# How many more pieces does the weaker player need against each of these? The stronger one plays White.
kind: solve
rules: standard
players: [{simulations: 5}, {simulations: 6}, {simulations: 12}]
black: {simulations: 4}
opening_turns: 2  # So short a search finds too few nearly equal turns to vary the games.
margin: 0.07
grid:
  reserve.black: [12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22]
