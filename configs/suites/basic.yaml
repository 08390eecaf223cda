# With 0.2.0's models, this made suites/basic.json.
extends: standard.yaml
rules: basic
positions: 2000
