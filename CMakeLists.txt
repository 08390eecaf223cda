cmake_minimum_required(VERSION 3.25)
project(Gipfel VERSION 0.1.0 LANGUAGES C CXX)

option(GIPFEL_TESTS "Build the tests" ON)
option(GIPFEL_WERROR "Treat compiler warnings as errors" OFF)
option(GIPFEL_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

foreach(layer base core models search selfplay training experiments frontends)
  add_subdirectory(${layer})
endforeach()

if(GIPFEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
