version: 1
name: Sum of an array
limits: {time: 2s, memory: 256 MiB}
function: {name: solution, arguments: {values: "int[]"}, returns: long}
reference: solution.cpp  # writes every answer that is not given

# This validates every test, and draws the random ones. n is no argument, only a size.
input:
  - n: {int: 1..1e5}
  - values: {int: -1e9..1e9, count: n}

groups:
  - name: samples
    sample: true
    tests:
      - input: "[1, 2, 4]"  # one JSON value for each argument, each on its own line
        answer: 7
  - name: small
    points: 40
    constraints: {n: 1..100, values: -1000..1000}
    tests:
      - {random: {}, count: 10}
  - name: large
    points: 60
    needs: [small]
    tests:
      - {random: {}, count: 10}

# "judge verify" holds each of these to its verdict.
submissions:
  submissions/sum.py: AC
  submissions/overflow.cpp: {verdict: WA, score: 40}
