# With 0.2.0's models, this made suites/tournament.json.
extends: standard.yaml
rules: tournament
positions: 2000
