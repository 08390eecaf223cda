# Does the pie rule make each game fair? The rate is the opener's.
extends: official.yaml
games: 4800
grid: {pie: [true]}
skill: {doublings: 0}
