gipfel_library(shards SOURCES game_codec.cpp record_shards.cpp shard.cpp USES gipfel_core
               HIDES zstd::libzstd_shared)
gipfel_library(selfplay
  SOURCES actors.cpp dispatcher.cpp environments.cpp game_runner.cpp game_stats.cpp game_threads.cpp
          generator.cpp pie.cpp policy_target.cpp rules_mix.cpp teachers.cpp turn_steps.cpp
          variety.cpp work_sharing.cpp
  USES gipfel_search gipfel_shards
  HIDES TBB::tbb)
