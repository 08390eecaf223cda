gipfel_test(outside SOURCES outside_engine_test.cpp USES gipfel_outside Threads::Threads)
