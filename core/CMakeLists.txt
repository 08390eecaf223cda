gipfel_library(core
  SOURCES position_text.cpp record.cpp rows.cpp boardspace.cpp typed_turns.cpp rules.cpp rules_text.cpp symmetry.cpp turn_list.cpp turn_text.cpp
          turn_numbers.cpp written_turn.cpp
  USES gipfel_base)
