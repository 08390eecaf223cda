# Standard again, by two models that were trained apart from each other. Make them first:
#   scripts/past-engine e7f0a12
#   scripts/gipfel run configs/champion/two-hours.yaml
kind: balance
precision: 0.015
players:
  - {name: release 0.1.0, model: build-past/e7f0a12/source/models/default.safetensors, simulations: 100}
  - {name: two core-hours, model: runs/two-hours, simulations: 100}
skill: {doublings: 0}
