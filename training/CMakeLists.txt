gipfel_library(samples SOURCES samples.cpp USES gipfel_shards)
if(NOT GIPFEL_TRAINING)
  return()
endif()

gipfel_library(training
  SOURCES checkpoint.cpp batch.cpp learner.cpp  replay_window.cpp
          settings.cpp sparse_adamw.cpp stock_learner.cpp
  USES gipfel_inference gipfel_samples gipfel_selfplay
  HIDES hwy::hwy TBB::tbb torch)
target_compile_definitions(gipfel_training INTERFACE GIPFEL_TRAINING)
