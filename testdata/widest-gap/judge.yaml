# yaml-language-server: $schema=../../configs/judge.schema.json
version: 1
name: Widest gap
function: {name: widestGap, arguments: {root: TreeNode}, returns: int}
reference: ../../reference/widest_gap.py

input:
  - root: {tree: 0..1e5, values: -1e9..1e9}

groups:
  - name: samples
    sample: true
    tests:
      - input: root = [1,2,3,9,null,4,6]
        answer: 5
      - input: root = [7,8]
        answer: 0
  - name: tests
    tests:
      - {name: extremes, input: "root = [0,-1000000000,1000000000]"}
      - {random: {root: {tree: 5..20, values: 0..50}}, count: 4}
      - {random: {}, count: 4}
      - {name: deep, random: {root: {tree: 1e5, shape: path}}}

submissions:
  submissions/Recursive.java: AC
  submissions/any_depth.js: WA
