gipfel_library(analysis
  SOURCES analysed_game.cpp analysis_page.cpp analyze_command.cpp game_link.cpp sources.cpp
  USES gipfel_search
  HIDES gipfel_html gipfel_models gipfel_play gipfel_selfplay gipfel_zip_library TBB::tbb)
gipfel_outer(gipfel_analysis)
