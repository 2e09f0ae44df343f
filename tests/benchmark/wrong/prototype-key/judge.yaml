# Return how many of the words have already occurred earlier in the list.
reference: reference.cpp
function: {name: repeats, arguments: {words: "string[]"}, returns: int}
input:
  - words: {string: 1..12, count: 1..100}
tests: [{random: {}, count: 100}]
