# Does minimax, with the settings that go with it, win at equal time?
kind: match
games: 1000
sprt: {elo0: 0, elo1: 50}
players:
  - {name: minimax, time: 20ms}
  - {name: means, time: 20ms, puct: {minimax: false}}
