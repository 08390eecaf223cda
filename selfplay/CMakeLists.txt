gipfel_library(selfplay
  SOURCES game_runner.cpp game_stats.cpp generator.cpp rules_mix.cpp shard.cpp
  USES gipfel_search
  HIDES TBB::tbb zstd::libzstd_shared)
