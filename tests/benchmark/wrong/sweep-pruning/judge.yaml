# Print the squared distance between the two closest points.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 2..1.5e5
  - points: {int: 0..1e9, matrix: [n, 2]}
tests: [{random: {}, count: 100}]
