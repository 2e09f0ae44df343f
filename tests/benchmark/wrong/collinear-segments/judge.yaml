# Say whether two segments have a common point.
reference: reference.cpp
input:
  - repeat: 2
    lines:
      - x1: -1e4..1e4
        y1: -1e4..1e4
        x2: {int: -1e4..1e4, not: x1}
        y2: -1e4..1e4
tests: [{random: {}, count: 100}]
