gipfel_library(stats SOURCES pairs.cpp ratings.cpp spread.cpp sprt.cpp spsa.cpp
               USES gipfel_base HIDES Eigen3::Eigen)
