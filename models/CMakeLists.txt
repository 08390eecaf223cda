gipfel_library(models
  SOURCES balanced_layers.cpp default_model.cpp eigen_evaluator.cpp features.cpp growth.cpp int8_evaluator.cpp
          int8_kernels.cpp int8_network.cpp line_units.cpp model.cpp network_shape.cpp
          safetensors.cpp unit_steps.cpp
  USES gipfel_core
  HIDES Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
if(GIPFEL_SANITIZE MATCHES "fuzzer|thread") # The kernels parse and share nothing, and take minutes to instrument.
  set_source_files_properties(int8_kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
if(EMSCRIPTEN)
  return()
endif()

gipfel_library(inference SOURCES inference.cpp USES gipfel_models)
if(GIPFEL_TRAINING)
  target_sources(gipfel_inference PRIVATE torch/device.cpp torch/line.cpp torch/network.cpp
                                          torch/torch_evaluator.cpp torch/transformer.cpp)
  target_link_libraries(gipfel_inference PRIVATE torch ${CMAKE_DL_LIBS})
else()
  target_sources(gipfel_inference PRIVATE torch/absent.cpp)
endif()

gipfel_library(onnx SOURCES onnx/onnx_evaluator.cpp onnx/onnx_samples.cpp
               USES gipfel_models HIDES nlohmann_json::nlohmann_json)
if(TARGET gipfel_onnx_library)
  target_sources(gipfel_onnx PRIVATE onnx/graph_builder.cpp onnx/line_graph.cpp onnx/onnx_export.cpp
                                     onnx/transformer_graph.cpp)
  target_link_libraries(gipfel_onnx PRIVATE gipfel_onnx_library)
else()
  target_sources(gipfel_onnx PRIVATE onnx/absent.cpp)
endif()
if(TARGET gipfel_onnx_runtime)
  target_link_libraries(gipfel_onnx PRIVATE gipfel_onnx_runtime)
endif()

configure_file(default.safetensors ${PROJECT_BINARY_DIR}/share/gipfel/default.safetensors COPYONLY)
