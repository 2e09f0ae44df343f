# Count the subsets of n things that have at least two members, modulo 1e9+7.
reference: reference.py
input:
  - n: 1..2e5
tests: [{random: {}, count: 100}]
