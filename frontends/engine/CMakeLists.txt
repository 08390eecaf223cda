gipfel_library(engine
  SOURCES engine.cpp go.cpp inbox.cpp options.cpp referee.cpp searches.cpp
  USES gipfel_models gipfel_search
  HIDES gipfel_yaml Threads::Threads)
if(GIPFEL_HEADERS)
  return()
endif()

add_executable(gipfel-engine main.cpp)
gipfel_outer(gipfel-engine)
target_link_libraries(gipfel-engine PRIVATE gipfel_engine CLI11::CLI11)
add_custom_target(playing DEPENDS gipfel-engine libgipfel)
