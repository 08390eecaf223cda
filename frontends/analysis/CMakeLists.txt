gipfel_library(analysis
  SOURCES analysis.cpp analyze_command.cpp
  USES gipfel_search_threads
  HIDES gipfel_models gipfel_play nlohmann_json::nlohmann_json)
