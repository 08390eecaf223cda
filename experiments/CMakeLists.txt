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

gipfel_library(training_absent SOURCES training_absent.cpp USES gipfel_experiments)
gipfel_outer(gipfel_training_absent)
if(GIPFEL_TRAINING)
  gipfel_library(training_kinds SOURCES sweep/standings.cpp sweep/sweep.cpp train/train.cpp
                 USES gipfel_experiments gipfel_training)
  gipfel_outer(gipfel_training_kinds)
endif()
gipfel_link_by_training(gipfel_experiments gipfel_training_kinds gipfel_training_absent)
