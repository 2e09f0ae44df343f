# Two probes each cover a distance in a time; print which is faster: FIRST, SECOND or EQUAL.
reference: reference.cpp
input:
  - repeat: 2
    lines:
      - {distance: 1..1e12, time: 1..1e6}
tests: [{random: {}, count: 100}]
