# The present player against release 0.2.0, at equal time. Build that engine first:
#   scripts/past-engine 68d2a7d
kind: match
games: 400
players:
  - {name: present, time: 20ms}
  - type: ugi
    name: "0.2.0"
    command: [build-past/68d2a7d/bin/gipfel-engine]
    time: 20ms
    options: {MoveOverhead: 0} # It would otherwise keep half of the time back.
