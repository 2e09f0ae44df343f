# Count the connected components of a graph.
reference: reference.cpp
limits: {time: 1s}
input:
  - n: 2..1e5
    m: 0..1e5
  - links: {graph: n, edges: m}
tests: [{random: {}, count: 100}]
