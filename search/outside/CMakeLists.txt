gipfel_library(outside
  SOURCES child_process.cpp outside_engine.cpp ugi_client.cpp
  USES gipfel_core
  HIDES Threads::Threads)
