# The sources are found by pattern, so a new searcher's folder needs no entry here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
gipfel_library(search SOURCES ${sources} USES gipfel_core HIDES Threads::Threads)
# Analysis is a unity batch of its own, so that it does not affect what the searches inline.
set_target_properties(gipfel_search PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP searches)
file(GLOB analysis analysis/*.cpp)
set_source_files_properties(${analysis} PROPERTIES UNITY_GROUP analysis)
