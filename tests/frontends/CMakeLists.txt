add_subdirectory(analysis)
add_subdirectory(c)
add_subdirectory(engine)
add_subdirectory(play)
