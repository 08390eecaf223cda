if(GIPFEL_TRAINING)
  gipfel_test(training SOURCES learner_test.cpp samples_test.cpp USES gipfel_learner TBB::tbb)
  target_sources(whole_runs_test PRIVATE continuation_test.cpp learned_rules_test.cpp rating_test.cpp)
endif()
