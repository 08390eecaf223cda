# The shipped book of Basic. Its book.txt is books/basic.txt.
extends: standard.yaml
rules: basic
