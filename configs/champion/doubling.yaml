# Does twice the training win at equal time? scripts/training-curve gives the two models.
kind: match
games: 400
players: [{name: longer, time: 20ms}, {name: shorter, time: 20ms}]
