# What scripts/python installs. The compilers and libraries are those of the programs.
name: gipfel-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy=2.5
  - nanobind=2.12
  - scikit-build-core=1.1
  - cmake=4.4
  - ninja=1.13
  - pip=26.2
  - pytest=9.1
  - pytorch=2.10.0=cpu_*
  - gymnasium=1.2
  - onnx=1.20
  - onnxscript=0.5
  - onnxruntime=1.24=*cpu
