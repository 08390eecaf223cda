# What the scripts install under GIPFEL_CUDA=1. LibTorch's CMake package asks for the CUDA compiler,
# which in turn needs GCC 14 or older. ONNX is left out: it needs a newer Protobuf than this LibTorch.
name: gipfel-cuda
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=1.11
  - cmake=4.4
  - ninja=1.13
  - libtorch=2.10.0=cuda129*
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-libraries-dev
  - cuda-nvtx-dev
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
  - onnxruntime-cpp=1.24.2=*cpu
  - openmpi=5.0
