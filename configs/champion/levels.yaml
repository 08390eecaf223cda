# Rates the engine's levels among the depths of classic.
kind: ladder
games: 40
players:
  - {type: classic, depth: 3}
  - {type: classic, depth: 1}
  - {type: classic, depth: 2}
  - {type: classic, depth: 4}
  - {level: 1}
  - {level: 2}
  - {level: 3}
  - {level: 4}
  - {level: 5}
  - {level: 6}
  - {level: 7}
  - {level: 8}
  - {level: 9}
