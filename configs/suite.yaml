# Labels positions for `gipfel diagnose`, under any rules: add --set 'rules={row_length: 5}', and
# name models that have learned them. Then give the run's folder to `diagnose --suite`.
kind: suite
rules: standard
positions: 3000
game_models: [default]
model: default
