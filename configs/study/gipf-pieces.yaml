# How many GIPF pieces should White enter in Tournament? White must enter exactly so many, and Black chooses freely.
kind: balance
rules: tournament
games: 2400
skill: {doublings: 0}
variants:
  - {name: "1", gipf_entries: {white: {least: 1, most: 1}}}
  - {name: "2", gipf_entries: {white: {least: 2, most: 2}}}
  - {name: "3", gipf_entries: {white: {least: 3, most: 3}}}
  - {name: "4", gipf_entries: {white: {least: 4, most: 4}}}
  - {name: "5", gipf_entries: {white: {least: 5, most: 5}}}
  - {name: "6", gipf_entries: {white: {least: 6, most: 6}}}
  - {name: "8", gipf_entries: {white: {least: 8, most: 8}}}
