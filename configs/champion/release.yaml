# The present player against release 0.1.0, at equal time. Build that engine first:
#   scripts/past-engine e7f0a12
kind: match
games: 200
players:
  - {name: present, time: 20ms}
  - type: ugi
    name: "0.1.0"
    command: [build-past/e7f0a12/bin/gipfel-engine]
    time: 20ms
    options: {MoveOverhead: 0} # It would otherwise keep half of the time back.
