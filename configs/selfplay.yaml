# Writes the shipped model's games as shards and as text.
kind: selfplay
games: 5000
