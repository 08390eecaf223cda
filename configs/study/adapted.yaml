# What the studies of variants share. The model first learns each variant, at an equal budget.
kind: balance
players: [{simulations: 16}]
adapt:
  budget: {games: 1000}
  selfplay: {simulations: 16}
  training:
    learning_rate: 2e-4
    batch: 512
    warmup_steps: 100
    weight_decay: 0.1
    window: {share: 0.5, min_samples: 10_000}
sampled_turns: 30
skill: {doublings: 0}
