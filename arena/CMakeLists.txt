gipfel_library(ugi SOURCES ugi/child_process.cpp ugi/outside_engine.cpp ugi/ugi_client.cpp
               USES gipfel_core HIDES Threads::Threads)

gipfel_library(arena
  SOURCES contenders.cpp engine_fingerprint.cpp game_log.cpp outside_engines.cpp pairs.cpp
          player_settings.cpp provenance.cpp signature.cpp tally.cpp time_estimates.cpp
  USES gipfel_inference gipfel_selfplay gipfel_stats
  HIDES gipfel_ugi)
gipfel_outer(gipfel_arena run_context.h)
