gipfel_library(play
  SOURCES board_picture.cpp opponent.cpp play.cpp saved_game.cpp
  USES gipfel_search
  HIDES gipfel_models)
gipfel_outer(gipfel_play)
