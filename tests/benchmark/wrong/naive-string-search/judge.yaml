# Print where the second string first occurs in the first, counting from 0, or -1.
reference: reference.cpp
limits: {time: 1s}
input:
  - text: {string: 1..3e5}
  - pattern: {string: 1..len(text)}
tests: [{random: {}, count: 100}]
