# Print the least prime that is greater than n.
reference: reference.cpp
input:
  - n: 1..1e9
tests: [{random: {}, count: 100}]
