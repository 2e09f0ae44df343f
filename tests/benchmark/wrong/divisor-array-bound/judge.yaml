# Print the k-th least divisor of n, or -1.
reference: reference.cpp
input:
  - {n: 1..1e9, k: 1..2000}
tests: [{random: {}, count: 100}]
