# SPSA over PUCT's settings in a short search.
kind: tune
rules: [{rules: standard, weight: 2}, basic, tournament]
player:
  simulations: 64
  puct: {exploration: 0.9, first_play_urgency: 0.12, policy_temperature: 1.5, choice_caution: 0.3}
parameters:
  - {setting: puct.exploration, min: 0.1, max: 2, c_end: 0.15, r_end: 0.01}
  - {setting: puct.first_play_urgency, min: 0, max: 0.6, c_end: 0.07, r_end: 0.01}
  - {setting: puct.policy_temperature, min: 1, max: 4, c_end: 0.3, r_end: 0.01}
  - {setting: puct.choice_caution, min: 0, max: 1.5, c_end: 0.12, r_end: 0.01}
games: 6000
final_games: 400
