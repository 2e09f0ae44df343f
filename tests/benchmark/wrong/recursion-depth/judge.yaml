# Print the most cells on a strictly increasing path between neighbouring cells.
reference: reference.cpp
input:
  - {n: 1..50, m: 1..50}
  - a: {int: 1..1e9, matrix: [n, m]}
tests: [{random: {}, count: 100}]
