gipfel_library(samples SOURCES sample_arrays.cpp samples.cpp USES gipfel_shards)
if(NOT GIPFEL_TRAINING)
  return()
endif()

gipfel_library(learner
  SOURCES batch.cpp checkpoint.cpp learner.cpp optimiser.cpp replay_window.cpp settings.cpp sparse_adamw.cpp stock_learner.cpp
  USES gipfel_inference gipfel_samples gipfel_selfplay
  HIDES hwy::hwy torch)
gipfel_simd_source(sparse_adamw.cpp)

gipfel_library(training
  SOURCES classic_matches.cpp continuation.cpp disk_budget.cpp health.cpp learned_rules.cpp monitor.cpp
          progress_matches.cpp publisher.cpp rater.cpp rating_history.cpp replay.cpp round_source.cpp
          run_model.cpp start_fit.cpp train_settings.cpp trainer.cpp unseen_counts.cpp
  USES gipfel_arena gipfel_diagnosis gipfel_learner)
gipfel_outer(gipfel_training)
target_compile_definitions(gipfel_training INTERFACE GIPFEL_TRAINING)
