# Rates the engine's levels against classic, and the Elo option at five points.
kind: ladder
games: 120
players:
  - {type: classic, depth: 3}
  - {level: 1}
  - {level: 2}
  - {level: 3}
  - {level: 4}
  - {level: 5}
  - {level: 6}
  - {level: 7}
  - {level: 8}
  - {level: 9}
  - {elo: 600}
  - {elo: 1200}
  - {elo: 1900}
  - {elo: 2700}
  - {elo: 3400}
