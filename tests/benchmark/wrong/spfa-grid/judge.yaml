# Print the length of the shortest path from vertex 1 to vertex n.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 2..1e5
    m: n-1..2e5
  - roads: {graph: n, edges: m, connected: true, weights: 1..1e9}
tests: [{random: {}, count: 100}]
