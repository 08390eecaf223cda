find_package(GTest REQUIRED)
include(GoogleTest)

# What each version of the formats stored, and the run folders of each release since.
foreach(archive formats-1 formats-2 formats-3 runs-0.2.0)
  file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/data/${archive}.tar.xz
       DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# gipfel_test(name SOURCES ... USES ...)
function(gipfel_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${ARG_USES} GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE GIPFEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  GIPFEL_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
  gipfel_outer(${name}_test)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600)
endfunction()

# Tests of any layer that need whole runs share one program, which is slow to link.
gipfel_test(whole_runs USES gipfel_experiments)
add_dependencies(whole_runs_test programs)
if(TARGET mpi_link AND GIPFEL_MPIRUN)
  target_compile_definitions(whole_runs_test PRIVATE GIPFEL_MPIRUN="${GIPFEL_MPIRUN}")
endif()

foreach(layer base stats core models search selfplay arena diagnosis training harness experiments frontends fuzz release)
  add_subdirectory(${layer})
endforeach()
if(GIPFEL_TRAINING)
  gipfel_test(cuda SOURCES cuda_test.cpp USES gipfel_experiments)
  # `scripts/gpu-check` builds only these.
  add_custom_target(gpu_check DEPENDS gipfel cuda_test training_test)
endif()
# `scripts/sanitize --threads` builds only these.
add_custom_target(threaded_tests DEPENDS search_test selfplay_test)

# gipfel_script_test(name script arguments...)
function(gipfel_script_test name script)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT GIPFEL_BUILD=${PROJECT_BINARY_DIR}
                                          SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()
if(NOT GIPFEL_SANITIZE)
  add_test(NAME Setup.WorksOnUsersMachines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh)
  add_test(NAME Layers.IncludesGoOneWay COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh)
  gipfel_script_test(Install.WorksOutsideTheCheckout check-install)
  if(GIPFEL_TRAINING AND TARGET mpi_link AND GIPFEL_MPIRUN)
    gipfel_script_test(Cluster.RunsInTwoNetworkNamespaces two-machines check)
  endif()
endif()
