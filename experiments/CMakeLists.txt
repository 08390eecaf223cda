add_subdirectory(html)

gipfel_library(yaml SOURCES overrides.cpp yaml.cpp USES gipfel_base HIDES yaml-cpp::yaml-cpp)

gipfel_library(experiments
  SOURCES launch.cpp settings_reference.cpp stored_settings.cpp
          balance/balance_findings.cpp balance/balance_row.cpp balance/balance_settings.cpp
          balance/balance_tally.cpp balance/first_turns.cpp balance/played_rules.cpp
          bench/signature.cpp
          cluster/worker.cpp cluster/launcher.cpp cluster/coordinator.cpp cluster/messages.cpp
          cluster/shared_network.cpp
          kinds/balance.cpp kinds/ladder.cpp kinds/match.cpp kinds/selfplay.cpp kinds/tune.cpp
          play/contenders.cpp play/game_log.cpp play/outside_engines.cpp play/pairs.cpp
          play/player_settings.cpp play/time_estimates.cpp play/tuned_settings.cpp
          report/balance_results.cpp report/metric_charts.cpp report/rating_charts.cpp
          report/report.cpp report/results.cpp
          run/console.cpp run/engine_fingerprint.cpp run/json.cpp run/provenance.cpp run/run.cpp
          run/run_folder.cpp run/tensorboard.cpp
          sweep/parts.cpp sweep/variants.cpp
  USES gipfel_inference gipfel_selfplay gipfel_stats gipfel_yaml nlohmann_json::nlohmann_json
  HIDES gipfel_html gipfel_onnx gipfel_outside TBB::tbb ${CMAKE_DL_LIBS})
# Runs spend their time in the layers below, and these files take the longest to optimise.
target_compile_options(gipfel_experiments PRIVATE $<$<CONFIG:Release>:${GIPFEL_OUTER_FLAGS}>)
gipfel_precompile(gipfel_experiments experiment.h)

if(GIPFEL_TRAINING)
  target_sources(gipfel_experiments PRIVATE
    bench/bench.cpp bench/workload.cpp
    kinds/sweep.cpp kinds/train.cpp sweep/standings.cpp
    train/continuation.cpp train/disk_budget.cpp train/learned_rules.cpp train/progress.cpp
    train/rater.cpp train/rating_history.cpp train/round_source.cpp train/strength.cpp
    train/train_findings.cpp train/train_settings.cpp train/trainer.cpp)
  target_link_libraries(gipfel_experiments PUBLIC gipfel_training)
endif()

if(TARGET gipfel_mpi_library)
  add_library(mpi_link MODULE cluster/mpi_link.cpp)
  target_include_directories(mpi_link PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(mpi_link PRIVATE gipfel_mpi_library)
  set_target_properties(mpi_link PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gipfel)
  add_dependencies(gipfel_experiments mpi_link)
endif()
