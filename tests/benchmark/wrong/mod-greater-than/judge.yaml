# Print the sum of the numbers modulo 1e9+7.
reference: reference.cpp
input:
  - n: 1..1000
  - a: {int: 0..1e9, count: n}
tests: [{random: {}, count: 100}]
