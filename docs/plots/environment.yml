# What scripts/plots installs.
name: gipfel-plots
channels:
  - conda-forge
  - nodefaults
dependencies:
  - matplotlib-base=3.11
