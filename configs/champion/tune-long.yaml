# Tunes PUCT in a search ten times as long as tune-short.yaml's, starting from what that found.
extends: tune-short.yaml
seed: 2
player:
  simulations: 640
  puct: {exploration: 0.67, first_play_urgency: 0.1, policy_temperature: 2.4, choice_caution: 0.22}
games: 1200
final_games: 2 # search.yaml is the test.
