gipfel_library(training
  SOURCES checkpoint.cpp examples.cpp learner.cpp line_kernels.cpp line_pass.cpp replay_window.cpp settings.cpp 
          stock_learner.cpp 
  USES gipfel_selfplay gipfel_torch_models
  HIDES hwy::hwy TBB::tbb torch)
