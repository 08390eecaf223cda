# Trains one model of the panel that plays studies. scripts/panel runs it once for each seed.
kind: train
rules:
  - {rules: standard, weight: 12}
  - {rules: basic, weight: 4}
  - {rules: tournament, weight: 6}
  - {rules: ultimate, weight: 4}
  - {base: standard, potentials: {tamsk: 3}}
  - {base: standard, potentials: {zertz: 3}}
  - {base: standard, potentials: {dvonn: 3}}
  - {base: standard, potentials: {yinsh: 3}}
  - {base: standard, potentials: {punct: 3}}
budget: {cpu_time: 16m}
network: {hidden: 96}
records: false
checkpoint_every: 3m
disk_gigabytes: 0.5
training:
  batch: 1024
  reuse: 2
  learning_rate: 3.5e-3
  weight_decay: 0.05
  decay_share: 0.6
  window: {share: 0.15, max_samples: 2_000_000}
matches: {count: 0}
