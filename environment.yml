# The conda-forge packages that scripts/gipfel and scripts/test install.
name: gipfel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - libtorch=2.14.1=cpu_*
  - tbb-devel=2023.1
  - eigen=5.0
  - yaml-cpp=0.8
  - gtest=1.18
  - cli11=2.7
  - nlohmann_json=3.12
  - libhwy=1.4
  - zstd=1.5
  - libzip=1.12
  - fmt=12
  - libboost-headers=1.91
  - libonnx=1.22
  - libprotobuf=7.35
  - onnxruntime-cpp=1.24.2=*cpu
  - openmpi=5.0
