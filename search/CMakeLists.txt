gipfel_library(search SOURCES classic.cpp gumbel.cpp puct.cpp tree.cpp USES gipfel_core)

add_subdirectory(outside)
