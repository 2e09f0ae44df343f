# Print the length of the shortest directed path from vertex 1 to vertex n, or -1.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 2..1e5
    m: 1..2e5
  - roads: {graph: n, edges: m, directed: true, weights: 1..1e9}
tests: [{random: {}, count: 100}]
