add_subdirectory(html)
add_subdirectory(stats)

gipfel_test(yaml SOURCES yaml_test.cpp USES gipfel_yaml)
gipfel_test(experiments
  SOURCES balance_test.cpp contests_test.cpp USES gipfel_experiments)
if(GIPFEL_TRAINING)
  target_sources(experiments_test PRIVATE project_test.cpp run_test.cpp sweep_test.cpp train_test.cpp)
endif()
add_dependencies(experiments_test programs)
