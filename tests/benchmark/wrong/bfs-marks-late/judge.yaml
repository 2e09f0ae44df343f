# Print the fewest edges on a path from vertex 1 to vertex n, or -1.
reference: reference.cpp
input:
  - n: 2..1000
    m: 1..2000
  - links: {graph: n, edges: m}
tests: [{random: {}, count: 100}]
