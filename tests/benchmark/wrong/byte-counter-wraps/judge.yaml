# Print the least non-negative integer that is not among the numbers.
reference: reference.cpp
input:
  - n: 1..1e4
  - a: {int: 0..1e4, count: n}
tests: [{random: {}, count: 100}]
