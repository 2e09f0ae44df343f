# Print how often the most frequent number occurs.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 1..2e5
  - a: {int: 1..1e9, count: n}
tests: [{random: {}, count: 100}]
