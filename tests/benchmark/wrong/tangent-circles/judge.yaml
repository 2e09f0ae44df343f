# Say whether two discs, each with its boundary, have a common point.
reference: reference.cpp
input:
  - repeat: 2
    lines:
      - {x: -1e9..1e9, y: -1e9..1e9, r: 1..5e8}
tests: [{random: {}, count: 100}]
