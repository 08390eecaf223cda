# This makes suites/basic.json.
extends: standard.yaml
rules: basic
positions: 2000
