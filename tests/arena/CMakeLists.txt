gipfel_test(ugi SOURCES ugi/outside_engine_test.cpp USES gipfel_ugi Threads::Threads)
target_sources(whole_runs_test PRIVATE book_file_test.cpp openings_test.cpp outside_test.cpp)
