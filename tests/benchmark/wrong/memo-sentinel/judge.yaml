# Go from the first stone to the last in jumps of 1 or 2; print the greatest sum of stones visited.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 1..1000
  - a: {int: -1e9..1e9, count: n}
tests: [{random: {}, count: 100}]
