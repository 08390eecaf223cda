gipfel_test(stats SOURCES allocation_test.cpp clusters_test.cpp pairs_test.cpp ratings_test.cpp
                          spread_test.cpp sprt_test.cpp spsa_test.cpp
            USES gipfel_stats)
