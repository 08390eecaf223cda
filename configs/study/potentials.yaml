# Measures White's rate under Ultimate and with each kind alone, and what becomes of the potentials.
kind: balance
games: 2400
skill: {doublings: 0}
variants:
  - ultimate
  - {name: TAMSK, rules: {base: standard, potentials: {tamsk: 3}}}
  - {name: ZÈRTZ, rules: {base: standard, potentials: {zertz: 3}}}
  - {name: DVONN, rules: {base: standard, potentials: {dvonn: 3}}}
  - {name: YINSH, rules: {base: standard, potentials: {yinsh: 3}}}
  - {name: PÜNCT, rules: {base: standard, potentials: {punct: 3}}}
