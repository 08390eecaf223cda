gipfel_library(models
  SOURCES default_model.cpp model.cpp playing_model.cpp shipped_model.cpp
          line/balanced_layers.cpp line/eigen_evaluator.cpp line/features.cpp line/growth.cpp
          line/int8_evaluator.cpp line/int8_kernels.cpp line/int8_network.cpp line/shape.cpp
          line/unit_steps.cpp line/units.cpp
          network/counters.cpp network/network_shape.cpp network/safetensors.cpp
          network/stack_inputs.cpp
          transformer/shape.cpp
  USES gipfel_core
  HIDES Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
gipfel_simd_source(line/int8_kernels.cpp)
if(GIPFEL_SANITIZE MATCHES "fuzzer|thread") # The kernels parse and share nothing, and take minutes to instrument.
  set_source_files_properties(line/int8_kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
foreach(name default potentials)
  configure_file(${name}.safetensors ${PROJECT_BINARY_DIR}/share/gipfel/${name}.safetensors COPYONLY)
endforeach()
if(GIPFEL_HEADERS)
  return()
endif()
target_sources(gipfel_models PRIVATE model_writing.cpp)

gipfel_library(outside SOURCES outside/array_evaluator.cpp outside/named_function.cpp outside/onnx_network.cpp
               USES gipfel_models)
if(TARGET gipfel_onnx_runtime)
  target_link_libraries(gipfel_outside PRIVATE gipfel_onnx_runtime)
endif()

gipfel_library(batch_server SOURCES network/batch_server.cpp USES gipfel_models)
gipfel_library(torch_absent SOURCES torch_absent.cpp USES gipfel_models)
if(GIPFEL_TRAINING)
  gipfel_library(torch
    SOURCES torch_evaluator.cpp line/gradient_kernels.cpp line/gradient_pass.cpp line/torch_line.cpp
            network/device.cpp network/torch_network.cpp transformer/torch_transformer.cpp
    USES gipfel_batch_server
    HIDES hwy::hwy torch ${CMAKE_DL_LIBS})
  gipfel_simd_source(line/gradient_kernels.cpp)
endif()
gipfel_library(inference SOURCES inference.cpp playing_network.cpp USES gipfel_batch_server gipfel_outside)
gipfel_link_by_training(gipfel_inference gipfel_torch gipfel_torch_absent)

gipfel_library(onnx SOURCES onnx_samples.cpp USES gipfel_inference HIDES nlohmann_json::nlohmann_json)
gipfel_outer(gipfel_onnx)
if(TARGET gipfel_onnx_library)
  target_sources(gipfel_onnx PRIVATE onnx_export.cpp line/onnx_graph.cpp onnx/graph_builder.cpp
                                     transformer/onnx_graph.cpp)
  target_link_libraries(gipfel_onnx PRIVATE gipfel_onnx_library)
else()
  target_sources(gipfel_onnx PRIVATE onnx_absent.cpp)
endif()
