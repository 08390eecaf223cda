# Builds on its own too: cmake -S examples -B out -DCMAKE_PREFIX_PATH=<where Gipfel is installed>
cmake_minimum_required(VERSION 3.25)
project(GipfelExamples LANGUAGES C CXX)

if(NOT TARGET Gipfel::gipfel)
  find_package(Gipfel REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(self_play self_play.c)
target_link_libraries(self_play PRIVATE Gipfel::gipfel)

add_executable(ponder ponder.cpp)
target_compile_features(ponder PRIVATE cxx_std_17)
target_link_libraries(ponder PRIVATE Gipfel::gipfel Threads::Threads)

find_path(GIPFEL_ORT_HEADERS onnxruntime_c_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(GIPFEL_ORT onnxruntime)
if(GIPFEL_ORT_HEADERS AND GIPFEL_ORT)
  add_executable(onnx_player onnx_player.c)
  target_include_directories(onnx_player SYSTEM PRIVATE ${GIPFEL_ORT_HEADERS})
  target_link_libraries(onnx_player PRIVATE Gipfel::gipfel ${GIPFEL_ORT})
endif()
