gipfel_test(search SOURCES classic_test.cpp mcts_test.cpp USES gipfel_search)

add_subdirectory(outside)
