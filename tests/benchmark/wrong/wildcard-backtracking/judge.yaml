# Say whether the pattern matches the whole text; ? is any letter and * is any run of letters.
reference: reference.cpp
limits: {time: 1s}
function: {name: matches, arguments: {text: string, pattern: string}, returns: bool}
input:
  - text: {string: 1..100}
  - pattern: {string: 1..100, of: "a-z?*"}
tests: [{random: {}, count: 100}]
