# Print how many digits n has in base b.
reference: reference.cpp
input:
  - {n: 1..1e9, b: 2..36}
tests: [{random: {}, count: 100}]
