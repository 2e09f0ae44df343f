# Delete "abc" from the string for as long as it occurs; print the length that remains.
reference: reference.cpp
limits: {time: 1s}
input:
  - s: {string: 1..3e5, of: abc}
tests: [{random: {}, count: 100}]
