#pragma once

// Descriptions of many kinds. Recorded hashes of drawn inputs depend on this table.

#include <map>
#include <string>

#include "base/yaml.hpp"
#include "input/input.hpp"

namespace judge::test {

inline const char* const kProblems = R"yaml(
array: [{n: 1..60, k: 1..n}, {a: {int: -1e9..1e9, count: n}}]
wide: [{a: -2^63..2^63-1}, {b: {int: -2^63..2^63-1, count: 9}}, {c: {int: -2^63..2^63-1, count: 5, distinct: true}}]
tight: [{n: 1..1e5}, {a: {int: 1..30, count: n, distinct: true, sorted: descending}}, {permutation: n, base: 0}]
reals: [{x: {real: -1..1, decimals: 3}, y: {real: x..2.5}}, {z: {real: 1e-2..10^2, count: 1..8, sorted: true}}]
strings: [{s: {string: 1..40, of: a-c}, k: 1..len(s)}, {w: {string: 1..3, of: ab, count: 1..14, distinct: true}}, {line: {string: 0..30, of: " -~"}}]
grid: [{n: 1..9, m: 1..9}, {grid: [n, m], of: ".#ST", counts: {S: 1, T: 1}}, {matrix: [n, m], int: 0..1}]
tree: [{n: 1..40}, {tree: n, weights: 1..9}, {p: {int: 1..i, count: n-1, index: i}}]
graph: [{n: 1..20, m: 0..n*(n-1)/2}, {graph: n, edges: m, connected: true}]
dag: [{n: 1..12, m: 0..66}, {graph: n, edges: m, directed: true, acyclic: true, base: 0}]
forest: [{n: 1..12, m: 0..11}, {graph: n, edges: m, acyclic: true}]
digraph: [{n: 1..6, m: 0..36}, {graph: n, edges: m, directed: true, loops: true}]
multigraph: [{n: 1..1e18, m: 0..30}, {graph: n, edges: m, parallel: true, weights: {c: 1..5, d: c..9}}]
queries:
  - {n: 1..50, q: 1..30}
  - repeat: q
    lines:
      - op: {choice: {set: {p: 1..n, x: -9..9}, sum: {l: 1..n, r: l..n}, swap: {u: 1..n, v: {int: 1..n, not: u}}}}
cases: [{t: 1..20}, {repeat: t, lines: [{n: 1..50}, {a: {int: 1..n, count: n}}, {s: {string: 1..30}}], total: {n: 50, s: 30}}]
areas: [{t: 1..9}, {repeat: t, lines: [{n: 1..20, m: 1..20}, {grid: [n, m], of: "01"}], total: {n*m: 40}}]
points: [{n: 1..16}, {points: {repeat: n, lines: [{x: 0..3, y: 0..3}], distinct: true}}]
lists: [{k: 0..4, pairs: {repeat: k, values: {a: 0..9, b: {choice: [x, y]}}}}, {repeat: 0..9, until: "0", lines: [{c: 0..2, d: {string: 0..1}}]}, {rest: {int: 1..5, count: 1..6, vertical: true}}]
board: {function: {board: "int[][]"}, input: [{n: 5..12}, {board: {matrix: [n, n], int: 0..1}}]}
edges:
  function: {edges: "int[][]", k: long, asked: "int[][]"}
  input: [{n: 1..15}, {k: 1..n}, {edges: {tree: n}}, {asked: {repeat: 0..5, lines: [{l: 1..n, r: l..n}]}}]
mixed:
  function: {rows: "string[]", flags: "bool[]", x: double, deep: "int[][][]", word: string}
  input:
    - {n: 1..4, m: 0..4}
    - rows: {grid: [n, m], of: 'a"\,]'}
    - flags: {choice: [false, true], count: 0..3}
    - x: {real: 0..1}
    - deep: {repeat: n, lines: [{layer: {matrix: [1..2, 1..3], int: 0..9}}]}
    - word: {choice: [one, two words]}
)yaml";

inline const char* const kStructures = R"yaml(
list: {function: {head: ListNode, all: "ListNode[]"}, input: [{head: {int: -9..9, count: 0..9}}, {all: {repeat: 0..3, lines: [{row: {int: 1..9, count: 0..4, sorted: true}}]}}]}
tree: {function: {root: TreeNode, k: int}, input: [{n: 1..30}, {root: {tree: n, values: -9..9}}, {k: 1..n}]}
search: {function: {root: TreeNode}, input: [{root: {tree: 0..40, values: 0..99, search: true, shape: balanced}}]}
shapes:
  function: {a: TreeNode, b: TreeNode, c: "TreeNode[]"}
  input: [{a: {tree: 0..40, values: 0..1, shape: perfect}}, {b: {tree: 1..21, values: 0..1, shape: full}}, {c: {repeat: 0..2, lines: [{t: {tree: 0..9, values: 1..9, shape: complete, distinct: true}}]}}]
characters:
  function: {c: char, s: "char[]", g: "char[][]", ops: "char[]", rows: "char[][]"}
  input: [{n: 1..4, m: 1..4}, {c: {string: 1}}, {s: {string: 0..9, of: 'a"]'}}, {g: {grid: [n, m], of: "01"}}, {ops: {choice: [+, x], count: n}}, {rows: {repeat: 0..3, lines: [{row: {string: 0..2}}]}}]
maps:
  function: {a: "map<string,int>", b: "map<int,int[]>"}
  input: [{n: 0..5}, {a: {map: n, keys: {string: 1..2}, values: 0..9}}, {b: {map: 0..4, keys: -3..3, values: {int: 1..2, count: 0..2}}}]
stack:
  function: {size: int, first: "int[]"}
  methods: {push: {x: int, why: string}, pop: {}, top: {}, load: {cells: "int[][]"}}
  input:
    - {size: 1..9, first: {int: 1..size, count: 0..3}}
    - calls: 0..30
      methods: {push: {why: {string: 0..2}, x: 1..size}, pop: {}, top: {}, load: {n: 1..2, cells: {matrix: [n, n], int: 0..1}}}
      adds: push
      removes: pop
      reads: top
elements: [{n: 1..9}, {a: {int: 1..20, count: n}}, {b: {int: "1..a[i]", count: n, index: i}}, {k: 1..sum(a), l: min(a)..max(b)+20}, {repeat: 3, lines: [{p: 1..n, x: "0..a[p]"}]}]
totals: [{n: 1..30, s: 1..50}, {a: {int: 1..50, count: n, total: s..s}}, {b: {int: 0..999, count: n, distinct: true, total: 600}}, {w: {string: 1..9, count: n, total: 40}}]
case totals: [{t: 1..5}, {repeat: t, total: {sum(a): 60}, lines: [{n: 1..9}, {a: {int: 1..50, count: n}}]}]
multiples: [{n: {int: 1..21, multiple_of: 2}, k: 1..5}, {a: {int: -50..50, count: n, multiple_of: 3, remainder: 1, distinct: true}}, {m: {int: 1..99, multiple_of: k}}]
convex: [{n: 3..30}, {points: n, of: -100..100, polygon: convex}]
simple: [{n: 3..12}, {p: {points: n, of: [0..4, 0..6], polygon: simple, turn: any}}]
corners: {function: {p: "int[][]"}, input: [{p: {points: 3..9, of: -1e9..1e9, polygon: convex, turn: clockwise}}]}
brackets: [{s: {string: 1..21, balanced: true}}, {t: {string: 0..15, of: "()[]x", balanced: true}}]
hangul: [{s: {string: 1..9, of: 가-힣a😀}}, {g: {grid: [2, len(s)], of: ·█}}]
accents: {function: {s: string}, input: [{n: 0..9}, {s: {string: n, of: aé😀}}]}
)yaml";

inline Signature signature_named(const std::string& name, const Yaml& arguments) {
  Signature signature{name};
  for (const Yaml::Entry& entry : arguments.entries()) {
    signature.arguments.push_back({entry.key.text(), *parse_value_type(entry.value.text())});
  }
  return signature;
}

inline Description described(const Yaml& problem) {
  if (problem.is_list()) return input::read_description(problem, nullptr);
  Signature signature = signature_named("f", problem.at("function"));
  if (const auto methods = problem.find("methods")) {
    for (const Yaml::Entry& method : methods->entries())
      signature.methods.push_back(signature_named(method.key.text(), method.value));
  }
  return input::read_description(problem.at("input"), &signature);
}

inline Description described(const std::string& yaml, const std::string& constraints = "{}") {
  return input::narrow(described(parse_yaml(yaml, "p.yaml")), parse_yaml(constraints, "c.yaml"));
}

inline std::map<std::string, Description> all_described(const char* table) {
  std::map<std::string, Description> all;
  const Yaml yaml = parse_yaml(table, "problems.yaml");
  for (const Yaml::Entry& entry : yaml.entries()) all[entry.key.text()] = described(entry.value);
  return all;
}

inline const std::map<std::string, Description>& problems() {
  static const auto kAll = all_described(kProblems);
  return kAll;
}

inline const std::map<std::string, Description>& structures() {
  static const auto kAll = all_described(kStructures);
  return kAll;
}

}  // namespace judge::test
