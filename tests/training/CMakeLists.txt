if(GIPFEL_TRAINING)
  gipfel_test(training SOURCES learner_test.cpp samples_test.cpp USES gipfel_training TBB::tbb)
endif()
