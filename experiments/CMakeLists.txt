gipfel_library(experiments
  SOURCES kinds.cpp settings_reference.cpp
          balance/balance.cpp balance/balance_csv.cpp balance/balance_findings.cpp
          balance/balance_report.cpp balance/balance_row.cpp balance/balance_settings.cpp
          balance/balance_tally.cpp balance/competence.cpp balance/headline.cpp balance/lineup.cpp
          balance/panel.cpp balance/panel_report.cpp balance/preparation.cpp balance/row_games.cpp
          balance/verdict.cpp
          book/book.cpp book/book_report.cpp book/book_settings.cpp book/line_games.cpp
          book/position_graph.cpp book/shown_tree.cpp
          ladder/ladder.cpp ladder/ladder_report.cpp
          match/match.cpp match/match_report.cpp
          selfplay/selfplay.cpp
          solve/solve.cpp solve/solve_findings.cpp solve/solve_report.cpp solve/solve_settings.cpp
          suite/suite_kind.cpp
          sweep/sweep_report.cpp
          train/train_report.cpp
          tune/tune.cpp tune/tuned_settings.cpp
  USES gipfel_diagnosis gipfel_harness
  HIDES gipfel_search TBB::tbb)
gipfel_outer(gipfel_experiments)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models/panel ${PROJECT_BINARY_DIR}/share/gipfel/panel SYMBOLIC)

gipfel_library(training_absent SOURCES training_absent.cpp USES gipfel_experiments)
gipfel_outer(gipfel_training_absent)
if(GIPFEL_TRAINING)
  gipfel_library(training_kinds SOURCES sweep/standings.cpp sweep/sweep.cpp sweep/sweep_settings.cpp
                                        train/train.cpp
                 USES gipfel_experiments gipfel_training)
  gipfel_outer(gipfel_training_kinds)
endif()
gipfel_link_by_training(gipfel_experiments gipfel_training_kinds gipfel_training_absent)
