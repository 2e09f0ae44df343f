version: 1
name: Sums
limits: {time: 5s, memory: 128 MiB}
reference: count.py
generators: {gen: gen.py}
input:
  - n: {int: 2..40}
    m: {int: "n-1..min(60, n*(n-1)/2)"}
    x: {real: -1..1, decimals: 4}
  - a: {int: -1e9..1e9, count: n}
  - b: {int: 1..1e18, count: n, distinct: true, sorted: true}
  - {permutation: n}
  - s: {string: 1..30, of: a-c}
  - board: {grid: [3, n], of: ".#S", counts: {S: 1}}
  - {tree: n, weights: 1..9}
  - {graph: n, edges: m, connected: true}
  - q: 1..9
  - queries:
      repeat: q
      total: {k: 30}
      lines:
        - k: 1..20
          op: {choice: {set: {p: 1..n}, sum: {l: 1..n, r: l..n}}}
groups:
  - name: samples
    sample: true
    tests:
      - {name: generated, run: "gen {seed} {index}", count: 2}
  - name: small
    points: 40
    constraints: {n: 2..6}
    tests:
      - {random: {}, count: 3}
  - name: large
    points: 60
    score: sum
    needs: [small]
    tests:
      - {random: {n: 20..40}, count: 14}
      - {name: path, random: {tree: {shape: path}, s: {of: ab}}, seed: 7}
submissions:
  count.py: AC
