# Pair up the numbers in sorted order; print the sum of the differences within the pairs.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 1..3e5
  - a: {int: 1..1e9, count: n}
tests: [{random: {}, count: 100}]
