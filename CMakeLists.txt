cmake_minimum_required(VERSION 3.25)
project(Gipfel VERSION 0.1.0 LANGUAGES C CXX)

option(GIPFEL_TRAINING "Build training, which needs LibTorch" ON)
option(GIPFEL_MPI "Build runs on several machines, if Open MPI is found" ON)
option(GIPFEL_TESTS "Build the tests" ON)
option(GIPFEL_WERROR "Treat compiler warnings as errors" OFF)
set(GIPFEL_PYTORCH "" CACHE STRING "A Python whose PyTorch holds the LibTorch to use")
set(GIPFEL_SANITIZE "" CACHE STRING "What -fsanitize takes, such as address,undefined")
set(GIPFEL_OUTER_FLAGS -O1 CACHE STRING "Optimisation of the tests, and of the code around the games")

include(cmake/Compiler.cmake)
if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
  return()
endif()
include(cmake/Dependencies.cmake)

foreach(layer base stats core models search selfplay arena training runs experiments frontends)
  add_subdirectory(${layer})
endforeach()
# What goes into libgipfel must not bring the shared C++ library in through fmt's.
set_property(TARGET gipfel_base gipfel_core gipfel_models gipfel_search gipfel_search_threads gipfel_shards
                    gipfel_samples libgipfel APPEND PROPERTY COMPILE_DEFINITIONS FMT_HEADER_ONLY)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/share/gipfel/configs SYMBOLIC)
include(cmake/Install.cmake)

if(GIPFEL_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
