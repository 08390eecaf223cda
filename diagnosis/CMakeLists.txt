gipfel_library(diagnosis SOURCES game_scores.cpp labelling.cpp suite.cpp suite_scores.cpp temperature.cpp
               USES gipfel_search gipfel_shards gipfel_stats)
gipfel_outer(gipfel_diagnosis)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/suites ${PROJECT_BINARY_DIR}/share/gipfel/suites SYMBOLIC)
