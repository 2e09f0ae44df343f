# Print the fewest steps from S to T in a maze, or -1.
reference: reference.cpp
input:
  - n: 2..50
    m: 2..50
  - maze: {grid: [n, m], of: ".#ST", counts: {S: 1, T: 1}}
tests: [{random: {}, count: 100}]
