# Print the share of votes in favour as a whole percentage, rounding halves up.
reference: reference.cpp
input:
  - {votes: 1..1e9, in_favour: 0..votes}
tests: [{random: {}, count: 100}]
