# For each row whose word is not empty: its sum, plus the word's length, plus the offset.
function: {arguments: {rows: "int[][]", words: "string[]", offset: long}, returns: "long[]"}
tests:
  - input: '[[1, 2], [3, 4], [5, 6]]	["a", "", "xyz"]	10000000000'
    answer: [10000000004, 10000000014]
  - input: '[[7]]	[""]	0'
    answer: []
