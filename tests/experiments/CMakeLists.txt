add_subdirectory(html)
add_subdirectory(stats)

gipfel_test(yaml SOURCES yaml_test.cpp USES gipfel_yaml)
gipfel_test(experiments
  SOURCES contests_test.cpp project_test.cpp run_test.cpp sweep_test.cpp train_test.cpp
  USES gipfel_experiments)
add_dependencies(experiments_test programs)
