gipfel_test(library SOURCES library_test.cpp USES libgipfel gipfel_engine)
add_dependencies(library_test self_play ponder)
