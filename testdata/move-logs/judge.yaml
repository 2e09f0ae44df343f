# yaml-language-server: $schema=../../configs/judge.schema.json
version: 1
name: Move logs
limits: {time: 2s, memory: 128 MiB}
reference: ../../reference/move_logs.cpp
validator: validator.cpp
generators:
  board: generators/board.cpp  # SEED SIZE TERRAIN TREE_PERCENT TARGET

input:
  - n: {int: 4..50}
  - field: {grid: [n, n], of: 01BE, counts: {B: 3, E: 3}}

groups:
  - name: samples
    sample: true
    tests:
      - name: reachable
        input: |
          5
          B0011
          B0000
          B0000
          11000
          EEE00
        answer: "9"
      - name: unreachable
        input: |
          4
          B000
          B01E
          B00E
          000E
        answer: "0"

  # On each board, getting the named rule wrong changes the answer.
  - name: rules
    points: 20
    tests:
      - name: one-slide
        input: |
          4
          BBB0
          EEE0
          0000
          0000
        answer: "1"
      - name: nothing-but-trees
        input: |
          4
          111B
          111B
          111B
          EEE1
        answer: "0"
      - name: no-room-to-turn
        input: |
          5
          BBB0E
          0000E
          1010E
          00000
          00000
        answer: "0"
      - name: target-only-crosswise
        input: |
          5
          11BBB
          1E000
          0E001
          1E111
          11111
        answer: "0"
      - name: corridor-along-the-log
        input: |
          6
          111111
          111111
          BBBEEE
          111111
          111111
          111111
        answer: "3"
      - name: corridor-up-the-edge
        input: |
          6
          11111E
          11111E
          11111E
          11111B
          11111B
          11111B
        answer: "3"
      - name: corridor-with-a-bend
        input: |
          5
          BBB00
          11110
          1111E
          1111E
          1111E
        answer: "0"
      - name: turn-twice
        input: |
          8
          B001000E
          B001000E
          B001000E
          00000000
          11111111
          11111111
          11111111
          11111111
        answer: "13"
      - name: no-way-past-top-edge
        input: |
          4
          0EEE
          00B0
          00B1
          00B0
        answer: "5"
      - name: no-way-past-bottom-edge
        input: |
          4
          00B0
          00B1
          00B0
          0EEE
        answer: "5"
      - name: no-way-past-left-edge
        input: |
          4
          0000
          E000
          EBBB
          E010
        answer: "5"
      - name: no-way-past-right-edge
        input: |
          4
          0000
          000E
          BBBE
          010E
        answer: "5"
      - name: no-wrap-at-top-edge
        input: |
          4
          1EEE
          00B0
          00B1
          00B0
        answer: "5"
      - name: no-wrap-at-left-edge
        input: |
          5
          00000
          00000
          B0000
          BEEE0
          B0100
        answer: "5"
      - name: target-is-horizontal
        input: |
          4
          B000
          BEEE
          B000
          0000
        answer: "3"
      - name: horizontal-turn-blocked-top-left
        input: |
          4
          0E00
          1E00
          0E00
          BBB0
        answer: "5"
      - name: horizontal-turn-blocked-top-right
        input: |
          4
          E010
          EBBB
          E000
          0000
        answer: "5"
      - name: horizontal-turn-blocked-bottom-left
        input: |
          5
          0E000
          0E100
          0E000
          BBB00
          10000
        answer: "5"
      - name: horizontal-turn-blocked-bottom-right
        input: |
          4
          0BBB
          00E0
          00E1
          00E0
        answer: "5"
      - name: horizontal-turn-blocked-top
        input: |
          4
          E100
          EBBB
          E000
          0000
        answer: "5"
      - name: horizontal-turn-blocked-bottom
        input: |
          5
          00000
          0000E
          0000E
          0001E
          00BBB
        answer: "10"
      - name: target-is-vertical
        input: |
          4
          BBB0
          0E00
          0E00
          0E00
        answer: "3"
      - name: vertical-turn-blocked-top-left
        input: |
          4
          010B
          EEEB
          000B
          0000
        answer: "5"
      - name: vertical-turn-blocked-top-right
        input: |
          4
          00B0
          00B1
          00B0
          1EEE
        answer: "5"
      - name: vertical-turn-blocked-bottom-left
        input: |
          4
          0000
          000B
          EEEB
          010B
        answer: "5"
      - name: vertical-turn-blocked-bottom-right
        input: |
          5
          00000
          010B0
          EEEB0
          000B1
          00000
        answer: "5"
      - name: vertical-turn-blocked-left
        input: |
          4
          0B00
          0B00
          1B00
          EEE0
        answer: "5"
      - name: vertical-turn-blocked-right
        input: |
          5
          00EEE
          00000
          00B10
          00B00
          00B00
        answer: "7"
      - name: horizontal-slide-up-blocked-left
        input: |
          4
          EEE0
          0000
          1000
          BBB0
        answer: "5"
      - name: horizontal-slide-down-blocked-left
        input: |
          4
          BBB0
          0000
          1000
          EEE0
        answer: "5"
      - name: horizontal-slide-down-blocked-middle
        input: |
          5
          0BBB0
          01000
          0E000
          0E000
          0E000
        answer: "7"
      - name: horizontal-slide-down-blocked-right
        input: |
          4
          0BBB
          0000
          0001
          0EEE
        answer: "5"
      - name: horizontal-slide-left-blocked-left
        input: |
          6
          000BBB
          000000
          010000
          0EEE10
          000000
          000000
        answer: "9"
      - name: horizontal-slide-right-blocked-right
        input: |
          6
          000000
          00000E
          BBB01E
          01000E
          000000
          000000
        answer: "11"
      - name: vertical-slide-up-blocked-top
        input: |
          6
          00E100
          00EB00
          00EB00
          001B00
          000000
          000000
        answer: "8"
      - name: vertical-slide-down-blocked-bottom
        input: |
          6
          000000
          000000
          BBB100
          000E00
          000E00
          001E00
        answer: "7"

  - name: small
    points: 20
    tests:
      - {name: sparse, run: "board {seed} 6 open 12 far", count: 4}
      - {name: dense, run: "board {seed} 8 open 20 far", count: 5}
      - {name: near, run: "board {seed} 7 open 15 any", count: 4}
      - {name: cut-off, run: "board {seed} 7 open 20 cut-off", count: 4}

  # The empty board has the most states, so it comes first and stops slow submissions at once.
  - name: large
    points: 30
    needs: [rules, small]
    tests:
      - files: data/empty.in
      - files: data/sealed-target.in
      - {name: sparse, run: "board {seed} 50 open 5 far", count: 3}
      - {name: wooded, run: "board {seed} 50 open 12 far", count: 4}
      - {name: dense, run: "board {seed} 50 open 18 any", count: 4}
      - {name: cut-off, run: "board {seed} 50 open 15 cut-off", count: 3}

  - name: long
    points: 30
    needs: [large]
    tests:
      - {name: short-rows, run: "board {seed} 20 rows 0 far"}
      - {name: short-columns, run: "board {seed} 31 columns 0 far"}
      - {name: rows, run: "board {seed} 49 rows 0 far"}
      - {name: columns, run: "board {seed} 50 columns 0 far"}
      - {name: thicket, run: "board {seed} 50 open 21 far", count: 3}
      - {name: short-maze, run: "board {seed} 27 maze 1 far", count: 2}
      - {name: maze, run: "board {seed} 50 maze 0 far", count: 3}
      - {name: broken-maze, run: "board {seed} 50 maze 2 cut-off", count: 2}
      # A maze and a serpentine, each made longer by simulated annealing.
      - files: data/tangle.in
      - files: data/longest.in

submissions:
  ../../reference/move_logs_brute.cpp: AC
  submissions/bfs.cpp: AC
  submissions/bfs.py: AC
  submissions/bfs.js: AC
  submissions/Main.java: AC
  submissions/any_orientation.py: WA
  submissions/ends_overhang.js: WA
  submissions/turn_ignores_corners.cpp: WA
  submissions/byte_distance.cpp: {verdict: WA, score: 70}
  submissions/bellman_ford.py: {verdict: TLE, score: 40}
  submissions/adjacency_matrix.cpp: {verdict: MLE, score: 40}
  submissions/assumes_reachable.py: {verdict: RE, score: 0}
