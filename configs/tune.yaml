# SPSA recovers from an exploration weight that is far too high.
kind: tune
player:
  simulations: 64
  puct: {exploration: 6}
parameters:
  # A run this short needs much larger steps than the usual r_end of 0.002.
  - {setting: puct.exploration, min: 0.1, max: 8, r_end: 0.05}
  - {setting: puct.first_play_urgency, min: 0, max: 1, r_end: 0.01}
games: 8000
final_games: 1000
