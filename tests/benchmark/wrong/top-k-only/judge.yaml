# Print the greatest least common multiple of two of the numbers, which may be the same one.
reference: reference.cpp
input:
  - n: 1..1000
  - a: {int: 1..1e5, count: n}
tests: [{random: {}, count: 100}]
