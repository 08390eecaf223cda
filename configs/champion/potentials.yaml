# Trains the model for potentials, grown from the model of the base game.
extends: ../workstation.yaml
start_from: models/default.safetensors
rules:
  - {rules: ultimate, weight: 16}
  - {base: standard, potentials: {tamsk: 3}}
  - {base: standard, potentials: {zertz: 3}}
  - {base: standard, potentials: {dvonn: 3}}
  - {base: standard, potentials: {yinsh: 3}}
  - {base: standard, potentials: {punct: 3}}
  - {base: standard, potentials: {tamsk: 6}, weight: 0.5}
  - {base: standard, potentials: {zertz: 6}, weight: 0.5}
  - {base: standard, potentials: {dvonn: 6}, weight: 0.5}
  - {base: standard, potentials: {yinsh: 6}, weight: 0.5}
  - {base: standard, potentials: {punct: 6}, weight: 0.5}
  # Without these, the model forgets how to play with no GIPF pieces.
  - {base: basic, potentials: {tamsk: 2, zertz: 2, dvonn: 2, yinsh: 2, punct: 2}, weight: 0.5}
  - {base: basic, potentials: {tamsk: 3}, weight: 0.5}
  - {base: basic, potentials: {zertz: 3}, weight: 0.5}
  - {base: basic, potentials: {dvonn: 3}, weight: 0.5}
  - {base: basic, potentials: {yinsh: 3}, weight: 0.5}
budget: {time: 0s, cpu_time: 8h}
training:
  batch: 2048
  window: {max_samples: 6e6}
matches: {count: 4, rating_share: 0.01, final_games: 0}
