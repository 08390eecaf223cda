# The sources are found by pattern, so a new searcher's folder needs no entry here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
gipfel_library(search SOURCES ${sources} USES gipfel_core HIDES Threads::Threads)
