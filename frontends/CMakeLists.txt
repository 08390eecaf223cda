add_subdirectory(diagnose)
if(GIPFEL_PYTHON)
  add_subdirectory(python)
endif()
if(SKBUILD)
  return()
endif()

add_subdirectory(analysis)
add_subdirectory(c)
add_subdirectory(engine)
add_subdirectory(play)

add_executable(gipfel cli/export_command.cpp cli/inspect_command.cpp cli/main.cpp cli/npz.cpp
                      cli/run_command.cpp)
gipfel_outer(gipfel)
target_link_libraries(gipfel PRIVATE CLI11::CLI11 gipfel_analysis gipfel_diagnose gipfel_experiments gipfel_onnx gipfel_play
                                     gipfel_samples gipfel_zip_library)
if(GIPFEL_TRAINING)
  target_sources(gipfel PRIVATE bench/bench.cpp bench/devices.cpp bench/scaling.cpp
                                bench/training_run.cpp bench/workload.cpp)
  target_link_libraries(gipfel PRIVATE TBB::tbb)
endif()
add_custom_target(programs DEPENDS gipfel gipfel-engine libgipfel)
