version: 1
name: Guess the number
limits: {time: 2s, memory: 256 MiB}
interactor: {program: interactor.cpp, protocol: icpc}
reference: solution.cpp

# Only the interactor reads the input. This validates every test, and draws the random ones.
input:
  - n: {int: 1..1e6}
    secret: {int: 1..n}

groups:
  - name: samples
    sample: true
    tests:
      - input: 10 7
  - name: small
    points: 40
    constraints: {n: 1..20}
    tests:
      - {random: {}, count: 8}
  - name: large
    points: 60
    needs: [small]
    tests:
      - {random: {}, count: 12}

# "judge verify" holds each of these to its verdict.
submissions:
  submissions/bisect.py: AC
  submissions/one_by_one.py: {verdict: WA, score: 40}
