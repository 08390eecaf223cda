gipfel_test(yaml SOURCES yaml/yaml_test.cpp USES gipfel_yaml)
gipfel_test(html SOURCES report/html/axis_test.cpp report/html/page_test.cpp USES gipfel_html)
target_sources(whole_runs_test PRIVATE cluster/cluster_test.cpp durability_test.cpp logs_test.cpp overrides_test.cpp
                                      report/comparison_test.cpp)
if(GIPFEL_TRAINING)
  target_sources(whole_runs_test PRIVATE resume_test.cpp run_test.cpp)
endif()
