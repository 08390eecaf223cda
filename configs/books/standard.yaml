# The shipped book of Standard. Its book.txt is books/standard.txt.
kind: book
rules: standard
player: {simulations: 1600}
depth: 5
width: 6
margin: 0.03
games: 2000
