# Say whether two strings of the same length are equal.
reference: reference.cpp
input:
  - n: 1..1e5
  - s: {string: n}
  - t: {string: n}
tests: [{random: {}, count: 100}]
