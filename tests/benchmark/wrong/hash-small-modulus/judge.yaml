# Count the different words.
reference: reference.py
input:
  - n: 1..2000
  - words: {string: 1..20, count: n, vertical: true}
tests: [{random: {}, count: 100}]
