# For each range, print the product of its numbers modulo 998244353.
reference: reference.cpp
input:
  - {n: 1..200, q: 1..200}
  - a: {int: 1..1e9, count: n}
  - repeat: q
    lines:
      - {l: 1..n, r: l..n}
tests: [{random: {}, count: 100}]
