# Which openings of Standard are best, and which are even? The report is a tree of boards.
kind: book
rules: standard
depth: 4
player: {simulations: 1600}
