gipfel_test(play SOURCES board_picture_test.cpp play_test.cpp USES gipfel_play gipfel_models)
