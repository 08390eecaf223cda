# Tournament, where White must enter exactly so many GIPF pieces and Black chooses freely.
extends: adapted.yaml
rules: tournament
games: 4000
variants:
  - {name: free}
  - {name: "1", gipf_entries: {white: {least: 1, most: 1}}}
  - {name: "2", gipf_entries: {white: {least: 2, most: 2}}}
  - {name: "3", gipf_entries: {white: {least: 3, most: 3}}}
  - {name: "4", gipf_entries: {white: {least: 4, most: 4}}}
  - {name: "5", gipf_entries: {white: {least: 5, most: 5}}}
  - {name: "6", gipf_entries: {white: {least: 6, most: 6}}}
