# Tunes PUCT from its defaults, at a length between those of tune-short.yaml and tune-long.yaml.
extends: tune-short.yaml
seed: 3
player:
  simulations: 256
  puct: {exploration: 0.72, first_play_urgency: 0.12, policy_temperature: 2.5, choice_caution: 0.25}
parameters:
  - {setting: puct.exploration, min: 0.1, max: 2, c_end: 0.15, r_end: 0.01}
  - {setting: puct.first_play_urgency, min: 0, max: 0.6, c_end: 0.07, r_end: 0.01}
  - {setting: puct.policy_temperature, min: 1, max: 4, c_end: 0.4, r_end: 0.01}
  - {setting: puct.choice_caution, min: 0, max: 1.5, c_end: 0.12, r_end: 0.01}
games: 4000
final_games: 2 # search.yaml is the test.
