# Ends a paused run of model.yaml early, by a short fall of its rate. scripts/training-curve gives it
# that run and a budget.
extends: model.yaml
training: {decay_share: 1, warmup_steps: 0}
matches: {count: 0}
