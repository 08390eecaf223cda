gipfel_test(search SOURCES classic_test.cpp clock_test.cpp improved_policy_test.cpp mcts_test.cpp puct_test.cpp review_test.cpp searchers_test.cpp tree_test.cpp USES gipfel_search)
