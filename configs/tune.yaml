# SPSA recovers from a policy temperature that is far too low.
kind: tune
player:
  simulations: 32
  puct: {policy_temperature: 0.3}
parameters:
  # A run this short needs much larger steps than the usual r_end of 0.002.
  - {setting: puct.policy_temperature, min: 0.2, max: 4, r_end: 0.02}
  - {setting: puct.exploration, min: 0.1, max: 3, r_end: 0.02}
games: 2000
final_games: 400
