add_subdirectory(engine)
add_subdirectory(play)

add_executable(gipfel cli/main.cpp cli/run_command.cpp)
target_link_libraries(gipfel PRIVATE CLI11::CLI11 gipfel_experiments gipfel_play)

add_custom_target(programs DEPENDS gipfel gipfel-engine)
