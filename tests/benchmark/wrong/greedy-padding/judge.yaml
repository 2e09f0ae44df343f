# Return the greatest number that the given ones make when joined in some order.
reference: reference.cpp
function: {name: largest, arguments: {numbers: "int[]"}, returns: string}
input:
  - numbers: {int: 1..1e9, count: 1..10}
tests: [{random: {}, count: 100}]
