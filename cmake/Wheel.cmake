# For `pip install`: the Python package alone, with compilers and libraries as the scripts find them.
foreach(part TRAINING MPI TESTS)
  set(GIPFEL_${part} OFF CACHE BOOL "")
endforeach()
set(GIPFEL_PYTHON ${Python_EXECUTABLE} CACHE STRING "")

execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/wheel-packages OUTPUT_VARIABLE prefix
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
if(prefix)
  list(PREPEND CMAKE_PREFIX_PATH ${prefix})
  set(CMAKE_C_COMPILER ${prefix}/bin/cc)
  set(CMAKE_CXX_COMPILER ${prefix}/bin/c++)
endif()
find_program(GIPFEL_PATCHELF patchelf HINTS ${prefix}/bin)
