# The shipped book of Tournament, which has fewer first turns. Its book.txt is books/tournament.txt.
extends: standard.yaml
rules: tournament
depth: 6
