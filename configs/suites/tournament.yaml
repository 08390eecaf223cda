# This makes suites/tournament.json.
extends: standard.yaml
rules: tournament
positions: 2000
