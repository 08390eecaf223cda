gipfel_library(ugi SOURCES ugi/child_process.cpp ugi/outside_engine.cpp ugi/ugi_client.cpp
               USES gipfel_core HIDES Threads::Threads)
gipfel_outer(gipfel_ugi)

gipfel_library(arena
  SOURCES book_file.cpp bot.cpp contenders.cpp engine_fingerprint.cpp first_turns.cpp game_log.cpp
          numbered_lines.cpp openings.cpp outside_engines.cpp pairs.cpp player_settings.cpp
          provenance.cpp signature.cpp tally.cpp time_estimates.cpp
  USES gipfel_inference gipfel_selfplay gipfel_stats
  HIDES gipfel_ugi)
gipfel_outer(gipfel_arena)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/books ${PROJECT_BINARY_DIR}/share/gipfel/books SYMBOLIC)
