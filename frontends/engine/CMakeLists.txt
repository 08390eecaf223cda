gipfel_library(engine
  SOURCES engine.cpp go.cpp inbox.cpp options.cpp searches.cpp
  USES gipfel_models gipfel_search_threads
  HIDES gipfel_yaml Threads::Threads)

add_executable(gipfel-engine main.cpp)
target_link_libraries(gipfel-engine PRIVATE gipfel_engine CLI11::CLI11)
