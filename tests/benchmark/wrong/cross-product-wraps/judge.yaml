# Say whether three points lie on one line.
reference: reference.cpp
input:
  - repeat: 3
    lines:
      - {x: -1e9..1e9, y: -1e9..1e9}
tests: [{random: {}, count: 100}]
