# A family's CMakeLists.txt calls this with its sources for each of the three libraries.
function(gipfel_network_family)
  cmake_parse_arguments(ARG "" "" "SOURCES;TORCH;ONNX" ${ARGN})
  target_sources(gipfel_models PRIVATE ${ARG_SOURCES})
  if(TARGET gipfel_torch)
    target_sources(gipfel_torch PRIVATE ${ARG_TORCH})
  endif()
  if(TARGET gipfel_onnx_library)
    target_sources(gipfel_onnx PRIVATE ${ARG_ONNX})
  endif()
endfunction()

# Adds the folder of each family that network/family.h lists.
function(gipfel_add_network_families)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS network/family.h)
  file(READ network/family.h header)
  string(REGEX MATCHALL "ENTRY\\([a-z0-9_]+" families "${header}")
  list(TRANSFORM families REPLACE "ENTRY\\(" "")
  foreach(family IN LISTS families)
    add_subdirectory(${family})
  endforeach()
endfunction()

gipfel_library(models
  SOURCES default_model.cpp loaded_model.cpp model.cpp
          network/counters.cpp network/network_shape.cpp network/rounded_tensors.cpp
          network/safetensors.cpp network/stack_inputs.cpp
  USES gipfel_core
  HIDES Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)
foreach(name default potentials)
  configure_file(${name}.safetensors ${PROJECT_BINARY_DIR}/share/gipfel/${name}.safetensors COPYONLY)
endforeach()
if(GIPFEL_HEADERS)
  gipfel_add_network_families()
  return()
endif()
target_sources(gipfel_models PRIVATE model_writing.cpp)

gipfel_library(outside SOURCES outside/array_evaluator.cpp outside/onnx_file.cpp outside/onnx_network.cpp
               USES gipfel_models)
if(TARGET gipfel_onnx_runtime)
  target_link_libraries(gipfel_outside PRIVATE gipfel_onnx_runtime)
endif()

gipfel_library(batch_server SOURCES network/batch_server.cpp USES gipfel_models)
gipfel_library(torch_absent SOURCES torch_absent.cpp USES gipfel_models)
if(GIPFEL_TRAINING)
  gipfel_library(torch
    SOURCES torch_evaluator.cpp network/device.cpp network/torch_network.cpp
    USES gipfel_batch_server
    HIDES hwy::hwy torch ${CMAKE_DL_LIBS})
endif()
gipfel_library(inference SOURCES any_model.cpp inference.cpp USES gipfel_batch_server gipfel_outside)
gipfel_link_by_training(gipfel_inference gipfel_torch gipfel_torch_absent)

gipfel_library(onnx SOURCES onnx_samples.cpp USES gipfel_inference HIDES nlohmann_json::nlohmann_json)
gipfel_outer(gipfel_onnx)
if(TARGET gipfel_onnx_library)
  target_sources(gipfel_onnx PRIVATE onnx_export.cpp onnx/graph_builder.cpp)
  target_link_libraries(gipfel_onnx PRIVATE gipfel_onnx_library)
else()
  target_sources(gipfel_onnx PRIVATE onnx_absent.cpp)
endif()
gipfel_add_network_families()
