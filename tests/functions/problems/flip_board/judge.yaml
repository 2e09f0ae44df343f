# Reverses the first `type` rows, each from left to right. The names are keywords somewhere.
function:
  name: flipBoard
  arguments: {in: "char[][]", type: int}
  returns: void
  changes: in
tests:
  - input: in = [["a","b"],["c","d"]], type = 1
    answer: [[b, a], [c, d]]
  - input: in = [], type = 0
    answer: []
