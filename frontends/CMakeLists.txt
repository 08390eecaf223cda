add_subdirectory(analysis)
add_subdirectory(c)
add_subdirectory(engine)
add_subdirectory(play)

add_executable(gipfel cli/export_command.cpp cli/inspect_command.cpp cli/main.cpp cli/run_command.cpp)
target_compile_options(gipfel PRIVATE $<$<CONFIG:Release>:${GIPFEL_OUTER_FLAGS}>) # for a quicker build
target_link_libraries(gipfel PRIVATE CLI11::CLI11 gipfel_analysis gipfel_experiments gipfel_onnx gipfel_play)

add_custom_target(programs DEPENDS gipfel gipfel-engine libgipfel)
