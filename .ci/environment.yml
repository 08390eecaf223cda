# What scripts/lint, scripts/sanitize, scripts/fuzz and scripts/plots install.
name: gipfel-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1
  - clang-format=22.1
  - clang-tools=22.1
  - compiler-rt=22.1
  - llvm-tools=22.1 # for llvm-symbolizer
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
  - matplotlib-base=3.11
