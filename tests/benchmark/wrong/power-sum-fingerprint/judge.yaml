# Say whether the second array is a rearrangement of the first.
reference: reference.cpp
input:
  - n: 1..1000
  - a: {int: 1..1e9, count: n}
  - b: {int: 1..1e9, count: n}
tests: [{random: {}, count: 100}]
