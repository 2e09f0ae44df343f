# Count the different points.
reference: reference.cpp
input:
  - n: 1..100
  - repeat: n
    lines:
      - {x: 1..1e9, y: 1..1e9}
tests: [{random: {}, count: 100}]
