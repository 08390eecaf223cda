add_subdirectory(html)
add_subdirectory(stats)

gipfel_library(yaml SOURCES yaml.cpp USES gipfel_base HIDES yaml-cpp::yaml-cpp)

gipfel_library(experiments
  SOURCES launch.cpp settings_reference.cpp
          bench/bench.cpp bench/signature.cpp bench/workload.cpp
          kinds/ladder.cpp kinds/match.cpp kinds/selfplay.cpp kinds/sweep.cpp kinds/train.cpp
          kinds/tune.cpp
          play/contenders.cpp play/game_log.cpp play/pairs.cpp play/player_settings.cpp
          play/rough_time.cpp play/tuned_settings.cpp
          report/metric_charts.cpp report/report.cpp report/results.cpp
          run/console.cpp run/run.cpp run/run_folder.cpp run/tensorboard.cpp
          sweep/parts.cpp sweep/standings.cpp sweep/variants.cpp
          train/progress.cpp train/round_source.cpp train/strength.cpp train/train_findings.cpp
          train/train_settings.cpp train/trainer.cpp
  USES gipfel_stats gipfel_training gipfel_yaml nlohmann_json::nlohmann_json
  HIDES fmt::fmt gipfel_html gipfel_outside TBB::tbb)
