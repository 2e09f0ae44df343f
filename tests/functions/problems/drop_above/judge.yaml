# Removes the nodes whose values are above the limit.
function: {name: dropAbove, arguments: {head: ListNode, limit: int}, returns: ListNode}
tests:
  - input: head = [1,5,2,7], limit = 4
    answer: [1, 2]
  - input: head = [], limit = 0
    answer: []
  - input: head = [9], limit = 0
    answer: []
