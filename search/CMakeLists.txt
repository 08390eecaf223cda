gipfel_library(search SOURCES classic.cpp clock.cpp graph.cpp gumbel.cpp improved_policy.cpp level.cpp node.cpp puct.cpp tree.cpp USES gipfel_core)
gipfel_library(search_threads SOURCES any_search.cpp search_threads.cpp USES gipfel_search HIDES Threads::Threads)
