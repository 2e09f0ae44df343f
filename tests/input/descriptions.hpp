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

inline Description described(const Yaml& problem) {
  if (problem.is_list()) return input::read_description(problem, nullptr);
  Signature signature{"f"};
  for (const Yaml::Entry& entry : problem.at("function").entries()) {
    signature.arguments.push_back({entry.key.text(), *parse_value_type(entry.value.text())});
  }
  return input::read_description(problem.at("input"), &signature);
}

inline Description described(const std::string& yaml, const std::string& constraints = "{}") {
  return input::narrow(described(parse_yaml(yaml, "p.yaml")), parse_yaml(constraints, "c.yaml"));
}

inline const std::map<std::string, Description>& problems() {
  static const auto kAll = [] {
    std::map<std::string, Description> all;
    const Yaml yaml = parse_yaml(kProblems, "problems.yaml");
    for (const Yaml::Entry& entry : yaml.entries()) all[entry.key.text()] = described(entry.value);
    return all;
  }();
  return kAll;
}

}  // namespace judge::test
