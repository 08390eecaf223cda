# The linters that scripts/lint installs.
name: gipfel-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1
  - clang-format=22.1
  - clang-tools=22.1
  - shellcheck=0.11
