gipfel_library(core
  SOURCES rows.cpp rules.cpp symmetry.cpp turn_list.cpp
          potentials/any_game.cpp potentials/moves.cpp potentials/stack_position.cpp
          potentials/stack_rows.cpp potentials/stack_symmetry.cpp potentials/stack_turn.cpp
          potentials/stack_turn_list.cpp
          records/boardspace.cpp records/boardspace_setup.cpp
          records/gf1.cpp records/record.cpp records/sgf.cpp
          records/title.cpp records/turn_numbers.cpp records/typed_ending.cpp
          records/typed_record.cpp records/typed_text.cpp records/typed_turns.cpp
          text/board_text.cpp text/position_text.cpp text/rules_text.cpp text/settings_line.cpp
          text/turn_reading.cpp text/turn_text.cpp text/written_turn.cpp
  USES gipfel_base
  HIDES gipfel_boost_headers)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # As GCC 12 vectorises PushSurvey, it finds rows that are not there, at least under QEMU.
  target_compile_options(gipfel_core PRIVATE -fno-tree-vectorize)
endif()
