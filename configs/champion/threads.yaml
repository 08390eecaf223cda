# What does a search lose by being shared among threads, at the same simulations in all?
kind: match
games: 400
sprt: {elo0: -40, elo1: 0}
players:
  - {type: ugi, name: eight threads, command: [build/bin/gipfel-engine], simulations: 6400, options: {Threads: 8}}
  - {type: ugi, name: one thread, command: [build/bin/gipfel-engine], simulations: 6400}
