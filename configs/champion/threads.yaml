# What does a search lose by being shared among threads, at the same simulations in all?
# Give --threads a quarter of the cores, so that each search finds cores for its threads.
kind: match
games: 400
players:
  - {type: ugi, name: eight threads, command: [build/bin/gipfel-engine], simulations: 6400, options: {Threads: 8}}
  - {type: ugi, name: one thread, command: [build/bin/gipfel-engine], simulations: 6400}
