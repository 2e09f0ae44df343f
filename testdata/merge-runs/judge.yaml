# yaml-language-server: $schema=../../configs/judge.schema.json
version: 1
name: Merge runs
function: {name: mergeRuns, arguments: {head: ListNode}, returns: ListNode}
reference: ../../reference/merge_runs.py

input:
  - head: {int: -1000..1000, count: 0..1e5}

groups:
  - name: samples
    sample: true
    tests:
      - input: head = [3,3,3,1,5,5]
        answer: [9,1,10]
      - input: head = []
        answer: []
  - name: tests
    tests:
      - {name: equal-sums, input: "head = [2,2,4,4,8]"}
      - {random: {head: {int: 1..4, count: 5..20}}, count: 4}
      - {random: {}, count: 6}

submissions:
  submissions/new_list.go: AC
  submissions/merges_again.py: WA
