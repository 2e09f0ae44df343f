# Count the pairs of equal numbers.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 1..2e5
  - a: {int: 1..1e18, count: n}
tests: [{random: {}, count: 100}]
