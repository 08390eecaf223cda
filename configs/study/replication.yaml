# Twenty varied rule sets, on which scripts/replication tests whether verdicts replicate.
kind: balance
games: 3600
skill: {doublings: 0}
variants:
  - basic
  - standard
  - tournament
  - ultimate
  - {base: standard, potentials: {yinsh: 3}}
  - {base: standard, pie: true}
  - {base: basic, pie: true}
  - {base: standard, row_length: 3}
  - {base: basic, row_length: 3}
  - {base: standard, row_length: 5}
  - {base: standard, reserve: 8}
  - {base: standard, reserve: 5}
  - {base: basic, reserve: 6}
  - {base: basic, reserve: {black: 13}}
  - {base: standard, reserve: {white: 11}}
  - {base: basic, layout: empty, reserve: 9}
  - {base: tournament, reserve: 12}
  - {base: tournament, gipf_entries: {white: {least: 2, most: 2}}}
  - {base: standard, captures_to_win: 3}
  - {base: standard, must_take_gipfs: true, last_gipf_loses: false}
