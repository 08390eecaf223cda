# What scripts/web installs. Emscripten 4.0.9 fails to link with optimisation on.
name: gipfel-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=3.1.58
  - nodejs=22
  - cmake=4.4
  - ninja=1.13
  - eigen=5.0
  - fmt=12
  - libhwy=1.4
  - nlohmann_json=3.12
  - libboost-headers=1.91
