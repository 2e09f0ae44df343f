# Row k of a staircase takes k coins; print how many full rows n coins make.
reference: reference.cpp
input:
  - n: 1..1e18
tests: [{random: {}, count: 100}]
