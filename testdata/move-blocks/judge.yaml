# yaml-language-server: $schema=../../configs/judge.schema.json
version: 1
name: Move blocks
limits: {time: 10s, memory: 512 MiB}
function: {name: solution, arguments: {board: "int[][]"}, returns: int}
reference: ../../reference/move_blocks.cpp
validator: validator.cpp
generators:
  board: generators/board.cpp  # SEED SIZE TERRAIN WALL_PERCENT

input:
  - n: {int: 5..100}
  - board: {matrix: [n, n], int: 0..1}

groups:
  - name: samples
    sample: true
    tests:
      - name: first
        input: "[[0,0,0,1,1],[0,0,0,1,0],[0,1,0,1,1],[1,1,0,0,1],[0,0,0,0,0]]"
        answer: "7"

  # On each board, getting the named rule wrong changes the answer. A turn is named by the side
  # that the robot swings to and the cell that stays put.
  - name: rules
    points: 20
    tests:
      - name: no-walls
        input: "[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]"
        answer: "7"
      - name: no-turns
        input: "[[0,0,1,1,1],[0,0,1,1,1],[0,0,1,1,1],[0,0,1,1,1],[0,0,0,0,0]]"
        answer: "7"
      - name: corridor-with-one-turn
        input: "[[0,0,0,0,0],[1,1,1,0,0],[1,1,1,1,0],[1,1,1,1,0],[1,1,1,1,0]]"
        answer: "7"
      - name: no-way-past-top-edge
        input: "[[0,0,0,0,0],[1,0,1,0,0],[0,0,0,0,0],[0,0,0,0,1],[0,0,0,0,0]]"
        answer: "9"
      - name: no-way-past-bottom-edge
        input: "[[0,0,0,0,0],[1,0,0,0,0],[0,0,0,0,0],[0,0,1,0,1],[0,0,0,0,0]]"
        answer: "9"
      - name: no-way-past-left-edge
        input: "[[0,0,0,0,0],[0,1,0,0,0],[0,0,0,0,0],[0,0,1,0,1],[0,0,0,0,0]]"
        answer: "11"
      - name: no-way-past-right-edge
        input: "[[0,0,0,0,0],[0,0,0,1,0],[0,1,1,0,0],[0,0,0,0,0],[0,0,0,1,0]]"
        answer: "10"
      - name: no-wrap-at-top-edge
        input: "[[0,0,0,0,0],[1,0,1,0,0],[0,0,0,0,0],[0,0,0,1,1],[0,0,0,0,0]]"
        answer: "11"
      - name: no-wrap-at-left-edge
        input: "[[0,0,0,0,0],[0,1,0,0,0],[0,0,0,0,0],[0,0,1,1,1],[0,0,0,0,0]]"
        answer: "11"
      - name: finish-horizontal
        input: "[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,1],[0,0,0,0,0]]"
        answer: "7"
      - name: turn-up-about-left-needed
        input: "[[0,0,1,0,0],[0,0,0,0,0],[0,0,1,0,1],[0,1,0,0,0],[0,0,0,0,0]]"
        answer: "9"
      - name: turn-up-about-left-sweeps-wall
        input: "[[0,0,0,0,0,0,0],[1,0,0,0,1,0,0],[0,0,0,1,0,1,0],[0,0,0,0,0,0,0],[0,1,0,1,0,1,1],[0,0,1,0,0,0,0],[0,0,0,0,0,0,0]]"
        answer: "14"
      - name: turn-up-about-right-needed
        input: "[[0,0,1,0,0],[0,0,0,0,0],[0,0,0,1,0],[0,0,0,1,0],[0,1,0,0,0]]"
        answer: "8"
      - name: turn-up-about-right-sweeps-wall
        input: "[[0,0,0,1,0],[0,0,0,0,0],[0,1,0,1,0],[0,0,0,0,0],[0,0,1,0,0]]"
        answer: "9"
      - name: turn-down-about-left-needed
        input: "[[0,0,0,0,0],[0,1,0,0,1],[0,0,0,1,0],[0,0,0,0,0],[0,0,0,0,0]]"
        answer: "8"
      - name: turn-down-about-left-sweeps-wall
        input: "[[0,0,1,0,0],[0,0,0,0,0],[0,0,1,0,1],[0,0,1,0,0],[0,0,1,0,0]]"
        answer: "9"
      - name: turn-down-about-right-needed
        input: "[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,1,0,1,0],[0,0,0,0,0]]"
        answer: "7"
      - name: turn-down-about-right-sweeps-wall
        input: "[[0,0,0,0,0],[0,0,0,1,0],[0,0,1,0,0],[0,0,0,0,0],[0,0,0,1,0]]"
        answer: "8"
      - name: finish-vertical
        input: "[[0,0,0,0,0],[0,0,0,0,0],[0,0,1,1,0],[0,1,0,0,0],[0,0,0,0,0]]"
        answer: "7"
      - name: turn-left-about-top-needed
        input: "[[0,0,0,0,0],[0,0,0,1,0],[1,0,1,0,0],[0,0,0,0,0],[0,0,1,0,0]]"
        answer: "9"
      - name: turn-left-about-top-sweeps-wall
        input: "[[0,0,0,0,1,0],[0,0,0,1,0,0],[0,0,0,0,0,0],[1,0,1,1,0,1],[0,0,0,0,0,1],[1,0,1,0,0,0]]"
        answer: "12"
      - name: turn-left-about-bottom-needed
        input: "[[0,0,0,0,1],[0,0,0,0,0],[1,0,0,1,0],[0,0,1,0,0],[0,0,0,0,0]]"
        answer: "8"
      - name: turn-left-about-bottom-sweeps-wall
        input: "[[0,0,0,0,0],[0,1,0,0,0],[0,0,0,0,1],[0,0,1,0,1],[0,0,0,0,0]]"
        answer: "11"
      - name: turn-right-about-top-needed
        input: "[[0,0,0,0,0],[0,0,1,0,1],[0,1,0,0,0],[0,0,0,0,0],[0,0,1,0,0]]"
        answer: "9"
      - name: turn-right-about-top-sweeps-wall
        input: "[[0,0,0,0,0],[0,0,0,0,0],[1,0,1,1,1],[0,0,0,0,0],[0,0,1,0,0]]"
        answer: "9"
      - name: turn-right-about-bottom-needed
        input: "[[0,0,0,0,0],[0,0,0,0,0],[0,1,1,0,1],[0,0,0,1,0],[0,0,0,0,0]]"
        answer: "8"
      - name: turn-right-about-bottom-sweeps-wall
        input: "[[0,0,0,0,0],[1,0,0,1,0],[0,0,1,0,0],[0,0,0,0,0],[0,1,0,0,0]]"
        answer: "9"
      - name: horizontal-slide-up-needed
        input: "[[0,0,0,0,1,0],[0,0,1,0,0,0],[0,0,0,1,0,0],[0,1,0,0,0,0],[0,0,0,0,1,0],[0,0,1,0,0,0]]"
        answer: "14"
      - name: horizontal-slide-left-blocked-left
        input: "[[0,0,0,0,0,0],[0,1,0,1,0,0],[0,0,0,0,0,0],[0,0,0,0,1,0],[0,0,0,0,0,1],[0,0,0,0,0,0]]"
        answer: "13"
      - name: vertical-slide-up-needed
        input: "[[0,0,0,1,0,0],[0,0,1,0,0,0],[1,0,0,0,0,0],[0,0,1,0,0,0],[0,0,0,0,1,0],[0,0,0,0,1,0]]"
        answer: "13"
      - name: vertical-slide-up-blocked-top
        input: "[[0,0,0,0,0,0,0],[0,0,1,0,1,1,0],[0,0,1,0,0,0,0],[0,1,0,0,0,0,0],[0,0,0,1,0,0,0],[0,0,0,0,0,1,0],[0,0,0,0,0,1,0]]"
        answer: "16"
      - name: vertical-slide-left-needed
        input: "[[0,0,0,0,0,0],[0,0,0,1,0,0],[0,0,1,0,0,1],[0,0,1,0,0,0],[1,0,0,0,1,0],[0,1,0,0,0,0]]"
        answer: "13"

  - name: small
    points: 20
    tests:
      - {name: sparse, run: "board {seed} 7 open 15", count: 4}
      - {name: dense, run: "board {seed} 9 open 30", count: 5}
      - {name: crowded, run: "board {seed} 10 open 50", count: 4}
      - {name: maze, run: "board {seed} 10 maze 10", count: 3}

  # The empty board has the most states, so it comes first and stops slow submissions at once.
  - name: large
    points: 30
    needs: [rules, small]
    tests:
      - files: data/empty.in
      - {name: sparse, run: "board {seed} 100 open 5"}
      - {name: walled, run: "board {seed} 100 open 18", count: 2}
      - {name: dense, run: "board {seed} 100 open 25", count: 6}

  - name: long
    points: 20
    needs: [large]
    tests:
      - {name: short-rows, run: "board {seed} 21 rows 0"}
      - {name: short-columns, run: "board {seed} 40 columns 0"}
      - {name: rows, run: "board {seed} 99 rows 0"}
      - {name: columns, run: "board {seed} 100 columns 0"}
      - {name: crowded, run: "board {seed} 70 open 35", count: 3}
      - {name: short-maze, run: "board {seed} 47 maze 10", count: 2}
      - {name: maze, run: "board {seed} 100 maze 0", count: 2}
      - {name: cluttered-maze, run: "board {seed} 100 maze 8", count: 2}
      # A maze and a serpentine, each made longer by simulated annealing.
      - files: data/tangle.in
      - files: data/longest.in

  # A search that marks cells as visited, rather than positions of the robot, can skip a position
  # it never reached and miss the shortest route. Random boards almost never show this.
  - name: revisits
    points: 10
    tests:
      - name: seen-cells-1
        input: "[[0,0,0,0,0,0],[1,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,1,0,0],[0,0,1,0,0,1],[0,0,0,0,0,0]]"
        answer: "10"
      - name: seen-cells-2
        input: "[[0,0,0,0,0,0,0],[0,1,0,0,0,0,1],[1,0,0,0,1,0,1],[0,1,0,0,1,0,0],[0,0,0,1,0,0,1],[1,0,0,0,0,0,1],[0,1,1,0,0,0,0]]"
        answer: "12"
      - name: seen-cells-3
        input: "[[0,0,0,0,0,0,0,0],[0,0,0,1,1,0,0,1],[0,0,0,0,0,0,0,0],[0,0,1,0,1,0,0,0],[0,0,0,1,0,0,1,1],[0,0,1,0,0,0,0,0],[1,0,0,0,0,1,0,0],[0,0,0,0,0,0,1,0]]"
        answer: "15"
      - name: seen-cells-4
        input: "[[0,0,0,0,0,1,0,0],[0,0,0,0,0,0,0,1],[0,0,0,1,0,1,1,0],[0,1,1,0,0,1,1,0],[0,0,0,0,0,0,0,0],[0,0,0,0,0,1,0,0],[0,0,0,0,0,0,0,0],[1,0,0,0,0,0,1,0]]"
        answer: "14"
      - name: seen-cells-5
        input: "[[0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0],[0,0,1,0,1,0,0,1],[0,0,1,0,0,0,0,0],[0,1,0,0,1,0,1,1],[0,0,0,0,0,0,0,0],[0,0,1,0,1,1,0,0],[0,1,0,0,0,0,0,0]]"
        answer: "14"
      - name: seen-cells-6
        input: "[[0,0,1,1,1,0,0,0,0],[0,0,0,0,0,1,0,0,0],[0,0,0,0,1,0,0,0,0],[0,0,1,0,0,0,1,0,0],[0,1,0,0,1,1,0,0,0],[0,0,0,0,0,0,0,0,0],[0,0,0,0,1,0,0,1,0],[0,0,0,1,0,0,1,1,0],[0,0,1,0,0,1,0,0,0]]"
        answer: "17"
      - name: seen-cells-7
        input: "[[0,0,0,0,0,0,0,0,0],[0,0,0,1,0,1,0,0,0],[0,0,0,0,1,0,1,0,0],[0,0,0,0,1,1,0,1,1],[0,0,1,0,1,0,1,0,1],[0,0,1,0,0,0,0,0,0],[0,1,0,0,1,1,0,0,0],[0,0,0,0,0,0,0,0,0],[0,0,0,0,1,0,0,1,0]]"
        answer: "17"
      - name: seen-cells-8
        input: "[[0,0,0,0,0,0,0,1,0,0],[0,0,0,0,0,0,0,0,1,0],[0,0,0,0,0,0,0,1,0,0],[0,0,0,0,0,0,1,1,0,1],[0,0,1,0,0,0,0,0,0,1],[0,1,1,0,0,1,0,0,1,0],[0,0,0,0,0,0,0,1,0,0],[0,0,0,1,0,1,0,0,0,0],[0,1,0,0,0,0,0,0,1,0],[1,0,0,0,0,0,0,0,1,0]]"
        answer: "20"
      - name: seen-cells-9
        input: "[[0,0,0,0,0,0,0,1,0,0],[0,0,1,0,0,1,1,0,0,0],[0,0,0,0,0,0,0,0,1,0],[0,1,1,0,0,0,0,0,0,0],[1,1,0,0,0,0,0,1,0,0],[0,1,0,0,1,0,0,0,0,0],[0,1,0,0,0,0,1,0,0,0],[0,0,0,0,0,0,0,0,0,1],[0,0,0,0,0,1,0,0,1,0],[0,1,0,0,1,0,0,0,0,0]]"
        answer: "18"
      - name: seen-cells-10
        input: "[[0,0,0,0,0,0,0,0,0],[0,1,0,0,0,1,0,0,1],[0,0,1,0,0,0,0,1,1],[1,1,0,0,1,0,0,0,1],[0,1,0,0,0,0,0,0,0],[0,0,1,1,0,0,0,0,1],[0,1,0,0,0,0,0,0,0],[0,0,0,0,0,1,0,1,0],[0,0,1,0,0,0,0,0,0]]"
        answer: "18"

submissions:
  ../../reference/move_blocks_brute.cpp: AC
  submissions/bfs.cpp: AC
  submissions/bfs.py: AC
  submissions/bfs.js: AC
  submissions/Solution.java: AC
  submissions/ignores_swept_cell.py: WA
  submissions/marks_cells.py: WA
  submissions/one_pivot.cpp: WA
  submissions/only_down_and_right.js: WA
  submissions/byte_distance.cpp: {verdict: WA, score: 80}
  submissions/bellman_ford.py: {verdict: TLE, score: 50}
  submissions/four_dimensional_table.cpp: {verdict: MLE, score: 50}
  submissions/ShortQueue.java: {verdict: RE, score: 50}
