gipfel_network_family(
  SOURCES equalised_layers.cpp eigen_evaluator.cpp family.cpp features.cpp growth.cpp int8_evaluator.cpp
          int8_kernels.cpp int8_network.cpp live_units.cpp shape.cpp unit_scales.cpp units.cpp
  TORCH gradient_kernels.cpp gradient_pass.cpp torch_line.cpp
  ONNX onnx_graph.cpp)
gipfel_simd_source(int8_kernels.cpp gradient_kernels.cpp DIRECTORY ..)
if(GIPFEL_SANITIZE MATCHES "fuzzer|thread") # The kernels parse and share nothing, and take minutes to instrument.
  set_source_files_properties(int8_kernels.cpp DIRECTORY .. PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
