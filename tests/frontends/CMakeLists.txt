add_subdirectory(engine)
add_subdirectory(play)
