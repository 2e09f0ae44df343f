# Say for each number whether it is prime.
reference: reference.cpp
input:
  - t: 1..10
  - numbers: {int: 2..1e9, count: t, vertical: true}
tests: [{random: {}, count: 100}]
