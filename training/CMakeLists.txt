gipfel_library(training
  SOURCES checkpoint.cpp examples.cpp learner.cpp replay_window.cpp settings.cpp sparse_table.cpp
          stock_learner.cpp table_kernels.cpp
  USES gipfel_selfplay gipfel_torch_models
  HIDES hwy::hwy TBB::tbb torch)
