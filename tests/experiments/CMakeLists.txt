add_subdirectory(html)

gipfel_test(yaml SOURCES yaml_test.cpp USES gipfel_yaml)
gipfel_test(experiments
  SOURCES balance_test.cpp cluster_test.cpp contests_test.cpp durability_test.cpp logs_test.cpp
          outside_test.cpp overrides_test.cpp verdicts_test.cpp
  USES gipfel_experiments)
if(GIPFEL_TRAINING)
  target_sources(experiments_test PRIVATE
    continuation_test.cpp formats_test.cpp learned_rules_test.cpp project_test.cpp rating_test.cpp
    resume_test.cpp run_test.cpp sweep_test.cpp train_test.cpp)
endif()
gipfel_precompile(experiments_test runs.h)
add_dependencies(experiments_test programs)
if(TARGET mpi_link AND GIPFEL_MPIRUN)
  set_source_files_properties(cluster_test.cpp PROPERTIES COMPILE_DEFINITIONS GIPFEL_MPIRUN="${GIPFEL_MPIRUN}")
endif()
