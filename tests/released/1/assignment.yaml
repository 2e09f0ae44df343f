version: 1
name: Week 1
problems:
  - problem: sums
    weight: 40
    files: [sums.*, "part1/"]
    starter: starter/sums.py
  - {problem: longest, name: words, weight: 60}
