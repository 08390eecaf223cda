gipfel_library(stats SOURCES allocation.cpp clusters.cpp fairness.cpp pairs.cpp proportion.cpp ratings.cpp
                             spread.cpp sprt.cpp spsa.cpp
               USES gipfel_base HIDES Eigen3::Eigen)
target_include_directories(gipfel_stats SYSTEM PRIVATE ${GIPFEL_BOOST_HEADERS})
