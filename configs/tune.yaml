# SPSA recovers from a policy temperature that is far too low.
kind: tune
player:
  simulations: 100
  puct: {policy_temperature: 0.6}
parameters:
  # A run this short needs much larger steps than the usual r_end of 0.002.
  - {setting: puct.policy_temperature, min: 0.5, max: 6, r_end: 0.02}
  - {setting: puct.exploration, min: 0.1, max: 3, r_end: 0.02}
games: 4000
final_games: 600
