add_subdirectory(html)
add_subdirectory(stats)

gipfel_library(yaml SOURCES yaml.cpp USES gipfel_base HIDES yaml-cpp::yaml-cpp)
