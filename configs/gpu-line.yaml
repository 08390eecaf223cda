# A large line network, which learns on a GPU while all the CPU's cores play in int8:
#   GIPFEL_PYTORCH=python3 scripts/gipfel run configs/gpu-line.yaml
extends: workstation.yaml
device: cuda
network: {width: 128, hidden: 256, residual_layers: 2}
budget:
  time: 12h
