version: 1
name: Longest word
limits: {time: 5s}
reference: longest.py
function:
  name: solution
  arguments: {words: "string[]", bonus: long}
  returns: long
input:
  - words: {string: 1..8, count: 1..6}
  - bonus: -1e12..1e12
tests:
  - {input: "[\"a\", \"bcd\"]\n1", answer: 4}
  - {random: {}, count: 5}
