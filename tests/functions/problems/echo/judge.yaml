# Each echo method returns its argument. add() adds to a total that starts at `start`.
reference: ac_plain.py
generators: {deep: deep.py}
checker: exact
limits: {time: 5s}
class:
  name: Echo
  constructor: {start: int, label: string}
  methods:
    add: {arguments: {x: int}}
    total: {returns: int}
    getLabel: {returns: string}
    echoLongs: {arguments: {a: "long[]"}, returns: "long[]"}
    echoDoubles: {arguments: {a: "double[][]"}, returns: "double[][]"}
    echoBool: {arguments: {a: bool}, returns: bool}
    echoChar: {arguments: {a: char}, returns: char}
    echoChars: {arguments: {a: "char[][]"}, returns: "char[][]"}
    echoStrings: {arguments: {a: "string[]"}, returns: "string[]"}
    echoList: {arguments: {a: ListNode}, returns: ListNode}
    echoLists: {arguments: {a: "ListNode[]"}, returns: "ListNode[]"}
    echoTree: {arguments: {a: TreeNode}, returns: TreeNode}
    echoMap: {arguments: {a: "map<string,int>"}, returns: "map<string,int>"}
    echoNested: {arguments: {a: "map<int,string[]>"}, returns: "map<int,string[]>"}
tests:
  - input: |
      ["Echo", "total", "add", "add", "total", "getLabel"]
      [[-2147483648, "a  b, [c] \"d\" \\ \/ \n\t 한 \ud55c \ud83d\ude00"], [], [2147483647], [3], [], []]
    answer: '[null, -2147483648, null, null, 2, "a  b, [c] \"d\" \\ / \n\t 한 한 😀"]'
  - input: |
      ["Echo", "echoLongs", "echoLongs", "echoDoubles", "echoBool", "echoBool"]
      [[0, ""], [[]], [[-9223372036854775808, 9007199254740993, 5]], [[[0.1, 3, 1E-7], [], [-1.5e300]]], [true], [false]]
    answer: [null, [], [-9223372036854775808, 9007199254740993, 5], [[0.1, 3, 1e-7], [], [-1.5e300]], true, false]
  - input: |
      ["Echo", "echoChar", "echoChar", "echoChars", "echoStrings", "echoStrings"]
      [[0, ""], ["\""], [" "], [[["a", "]"], [], ["\\"]]], [["", ",", "x y"]], [[]]]
    answer: [null, '"', " ", [[a, "]"], [], ['\']], ["", ",", x y], []]
  - input: |
      ["Echo", "echoList", "echoList", "echoLists", "echoTree", "echoTree", "echoTree"]
      [[0, ""], [[]], [[3, -1, 3]], [[[1], [], [2, 3]]], [[]], [[1, null, 2, 3]], [[5, 4, 8, 11, null, 13, 4, null, null]]]
    answer: [null, [], [3, -1, 3], [[1], [], [2, 3]], [], [1, null, 2, 3], [5, 4, 8, 11, null, 13, 4]]
  - input: |
      ["Echo", "echoMap", "echoMap", "echoNested"]
      [[0, ""], [{}], [{"b": 1, "a:\"": -2, "__proto__": 3}], [{"-7": ["x"], "10": []}]]
    answer: '[null, {}, {"a:\"": -2, "__proto__": 3, "b": 1}, {"10": [], "-7": ["x"]}]'
  - run: deep
