gipfel_library(experiments
  SOURCES kinds.cpp settings_reference.cpp
          balance/balance.cpp balance/balance_csv.cpp balance/balance_findings.cpp
          balance/balance_report.cpp
          balance/balance_row.cpp balance/balance_settings.cpp balance/balance_tally.cpp
          balance/first_turns.cpp balance/played_rules.cpp
          ladder/ladder.cpp ladder/ladder_report.cpp
          match/match.cpp match/match_report.cpp
          selfplay/selfplay.cpp
          sweep/sweep_report.cpp
          train/train_report.cpp
          tune/tune.cpp tune/tuned_settings.cpp
  USES gipfel_runs)
gipfel_outer(gipfel_experiments kinds.h)
if(GIPFEL_TRAINING)
  target_sources(gipfel_experiments PRIVATE sweep/standings.cpp sweep/sweep.cpp train/train.cpp)
  target_link_libraries(gipfel_experiments PUBLIC gipfel_training)
else()
  target_sources(gipfel_experiments PRIVATE training_absent.cpp)
endif()
