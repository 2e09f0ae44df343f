# yaml-language-server: $schema=../../configs/judge.schema.json
version: 1
name: Undo meter
class:
  name: Meter
  constructor: {limit: int}
  methods:
    add: {arguments: {amount: int}, returns: void}
    undo: {returns: bool}
    read: {returns: int}
reference: ../../reference/undo_meter.py

input:
  - limit: 1..1e9
  - calls: 1..5e4
    methods:
      add: {amount: -1e9..1e9}
      undo: {}
      read: {}

groups:
  - name: samples
    sample: true
    tests:
      - input: |
          ["Meter", "add", "add", "read", "undo", "read"]
          [[10], [4], [3], [], [], []]
        answer: [null, null, null, 7, true, 4]
  - name: tests
    tests:
      - {random: {limit: 1..9, amount: -9..9, calls: 10..40}, count: 4}
      - {random: {}, count: 6}

submissions:
  submissions/changes.rs: AC
  submissions/subtracts.c: WA
