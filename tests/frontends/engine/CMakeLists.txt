gipfel_test(engine
  SOURCES front_ends_test.cpp go_test.cpp potentials_test.cpp program_test.cpp protocol_test.cpp
  USES gipfel_engine gipfel_ugi Threads::Threads)
add_dependencies(engine_test gipfel-engine)
