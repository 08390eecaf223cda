# The shipped book of Basic, which needs more width for as many even lines. Its book.txt is books/basic.txt.
extends: standard.yaml
rules: basic
width: 7
