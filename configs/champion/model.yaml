# The workstation's recipe, for 16 core-hours on any number of cores.
extends: ../workstation.yaml
budget: {time: 0s, cpu_time: 16h}
