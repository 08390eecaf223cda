target_sources(whole_runs_test PRIVATE balance/balance_test.cpp contests_test.cpp potentials_test.cpp verdicts_test.cpp)
if(GIPFEL_TRAINING)
  target_sources(whole_runs_test PRIVATE sweep/sweep_test.cpp train/train_test.cpp)
endif()
