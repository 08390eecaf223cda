# The teacher becomes play's search, with tree reuse, more simulations and less noise.
extends: stage-4.yaml
seed: 5
start_from: runs/stage-4
budget: {cpu_time: 60m}
selfplay: {search: puct, simulations: 80, gumbel: {noise: 0.5}}
