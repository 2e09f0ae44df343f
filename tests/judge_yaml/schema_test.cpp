// The schema and the loader must accept the same files. Every way of damaging a problem that uses
// each key is put to both.

#include <set>

#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/embedded_files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "formats/load.hpp"
#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;

const char* const kEveryKey = R"({
  "version": 1, "name": "n", "binary": false, "validator": "a.py",
  "limits": {"time": "2 s", "wall": 5, "memory": "64MB", "stack": 8, "output": "1k", "files": 1, "threads": 2},
  "reference": {"path": "a.py", "language": "pypy"}, "generators": {"g": "a.py"},
  "checker": {"tokens": {"ignore_case": true}},
  "function": {"name": "f", "arguments": {"a": "int[][]"}, "returns": "bool"},
  "groups": [
    {"name": "a", "sample": true, "tests": [{"name": "t", "input": "1", "answer": 2}]},
    {"points": 10, "score": "min", "needs": ["a"], "binary": true,
     "tests": [{"run": "g {seed}", "count": 2}, {"files": ["1.in"], "binary": true}]}],
  "submissions": {"a.py": {"verdict": "WA", "score": 1}}
})";

// Keys that do not go with those above, or with each other.
const char* const kOtherKinds[] = {
    R"({"checker": {"program": "a.py", "protocol": "icpc", "arguments": ["x"], "points": 5, "time": 1,
                    "feedback": false, "scores_failed_runs": true},
        "passes": 2, "io": {"input": "in", "output": "out"}, "include": ["a.py"],
        "tests": [{"input": 1, "checker_arguments": ["x"]}]})",
    R"({"function": {"arguments": {"a": "int[]"}, "returns": "void", "changes": "a"}, "reference": "a.py", "tests": [{"input": "[1]"}]})",
    R"({"class": {"name": "C", "constructor": {"a": "int"}, "methods": {"m": {"returns": "int"}}}, "reference": "a.py",
        "tests": [{"files": "1.in"}]})",
    R"({"closing_input": true, "checker": {"contains": {"absolute": 1}},
        "tests": [{"input": 1, "answer": 1, "checker": {"pattern": {"match": "(.)$"}}}]})",
    R"({"interactor": {"program": "a.py", "protocol": "testlib"}, "tests": [{"input": 1}]})",
    R"({"interactor": {"program": "a.py", "protocol": "cms", "pipes": "{in} {out}"}, "tests": [{"input": 1}],
        "include": {"python": {"files": "a.py", "submission": "task"}}, "defines": ["EVAL"]})",
    R"({"output_only": true, "author": ["a"], "source": "s", "license": "cc0", "answer_validator": "a.py",
        "validator": {"path": "a.py", "name": "v", "optional": true},
        "tests": [{"input": 1, "answer": 1, "answer_validator_arguments": "x"}]})",
    R"({"limits": {"code": 1, "compile_time": 1, "compile_memory": 1, "setter_time": 1}, "statement": "a.py",
        "languages": ["c"], "environment": ["A=1"], "trust_data": true, "margins": {"accepted": 2, "too_slow": 2},
        "validator": [{"path": "a.py", "entry": "a.py", "protocol": "icpc"}], "include": {"c": {"files": "a.py", "prelude": "x"}},
        "groups": [{"name": "g", "checker": {"tokens": {"spacing": "exact", "absolute": 1, "relative": 1}}, "arguments": "x",
                    "tests": [{"input": 1, "answer": 1, "weight": 2, "validator_arguments": {"a": "x"}, "work_files": "."}]}],
        "partial_credit": "passes",
        "grading": {"on_reject": "break", "accept_score": 2, "reject_score": -1, "checker_scores": true, "checker_may_score": true, "best": 5, "custom": true,
                    "worst": 0, "pass_fail": true, "flags": ["min"], "parts": [{"parts": "g"}]}, "grader": "a.py", "objective": "min",
        "submissions": {"a.py": {"permitted": ["AC"], "score": [1, 2], "also": [{"tests": "g", "required": "WA", "message": "m", "speed": "slow"}]}}})",
    R"({"groups": [{"name": "g", "tests": [{"input": 1, "answer": 1}]}],
        "valid_inputs": [{"files": "1.in"}], "invalid_inputs": [{"input": 0, "group": "g", "name": "n"}],
        "valid_outputs": [{"input": 1, "answer": 1, "output": 1}], "invalid_outputs": {"input": 1, "answer": 1, "output": 2}})",
    R"({"input": [{"n": {"int": "1..9"}}], "reference": "a.py",
        "groups": [{"constraints": {"n": "1..5"}, "tests": [{"random": {"n": 2}, "seed": 1, "count": 2}]}]})"};

// The schema is looser than the reader here, since it cannot follow names and expressions.
const char* const kEveryDescription = R"({"tests": [{"input": 1, "answer": 1}], "input": [
  {"n": {"int": "2..9", "not": 5}, "x": {"real": "0..1", "decimals": 2, "fixed": true}},
  {"s": {"string": "1..9", "of": "ab", "counts": {"a": 1}}}, {"c": {"choice": ["a", "b"]}},
  {"a": {"int": "1..i", "count": "n", "index": "i", "vertical": true}},
  {"b": {"int": "1..99", "count": "n", "sorted": true, "distinct": true}},
  {"p": {"permutation": "n", "base": 0}}, {"g": {"grid": ["n", "n"], "of": "."}},
  {"m": {"matrix": ["n", "n"], "int": "0..1"}}, {"t": {"tree": "n", "shape": "path", "weights": "1..9"}},
  {"e": {"graph": "n", "edges": "n", "directed": true, "connected": true, "acyclic": false, "loops": true, "parallel": true}},
  {"v": {"repeat": "n", "values": {"w": "1..9"}}},
  {"r": {"repeat": "1..9", "until": "0", "total": {"k": 9}, "lines": [{"k": "1..9"}]}}]})";

const char* const kDescribedClass =
    R"({"reference": "a.py", "tests": [{"random": {"k": {"style": "primes"}}}],
  "class": {"name": "C", "constructor": {"t": "TreeNode", "m": "map<int,string>", "p": "int[][]"}, "methods": {"f": {"arguments": {"k": "int"}, "returns": "int"}}},
  "input": [
  {"t": {"tree": "0..9", "values": "1..9", "search": true}}, {"m": {"map": 2, "keys": "1..9", "values": {"string": 2, "balanced": true}}},
  {"p": {"points": 3, "of": "0..9", "polygon": "convex", "turn": "any"}},
  {"calls": 2, "methods": {"f": {"k": {"int": "1..9", "multiple_of": 2, "remainder": 1}}}, "adds": "f", "removes": [], "reads": []}]})";

std::vector<Json> sound_problems() {
  std::vector<Json> problems{Json::parse(kEveryKey)};
  for (const char* text : kOtherKinds) problems.push_back(Json::parse(text));
  return problems;
}

void collect_pointers(const Json& value, const Json::json_pointer& own,
                      std::vector<Json::json_pointer>& all) {
  all.push_back(own);
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) collect_pointers(item.value(), own / item.key(), all);
}

std::vector<Json::json_pointer> pointers_in(const Json& value) {
  std::vector<Json::json_pointer> all;
  collect_pointers(value, Json::json_pointer(), all);
  return all;
}

/// As an editor reads the YAML.
Json to_json(const Yaml& node) {
  if (node.is_null()) return nullptr;
  if (node.is_scalar()) {
    const Json typed = Json::parse(node.text(), nullptr, false);
    return typed.is_number() || typed.is_boolean() ? typed : Json(node.text());
  }
  Json json = node.is_map() ? Json::object() : Json::array();
  if (node.is_list()) {
    for (const Yaml& item : node.items()) json.push_back(to_json(item));
  } else {
    for (const auto& [key, value] : node.entries()) json[key.text()] = to_json(value);
  }
  return json;
}

class Schema : public testing::Test {
 protected:
  Schema() {
    valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(source()),
                                            schema_);
    files_.write("a.py", "");
    files_.write("1.in", "");
  }

  static Json source() { return Json::parse(embedded_file("judge.schema.json").value()); }

  bool schema_accepts(const Json& problem) {
    return valijson::Validator().validate(schema_, valijson::adapters::NlohmannJsonAdapter(problem),
                                          nullptr);
  }

  void expect_both(bool accept, const Json& problem) {
    const fs::path file = files_.write("judge.yaml", problem.dump(1));
    const std::string error = input_error_of([&] { return formats::load_problem(file); });
    EXPECT_EQ(error == "(no error)", accept) << error << '\n' << problem;
    EXPECT_EQ(schema_accepts(problem), accept) << problem;
  }

  static Json changed(Json problem, const Json::json_pointer& pointer, const Json& value) {
    problem[pointer] = value;
    return problem;
  }

  void expect_both(bool accept, const char* pointer, const Json& values) {
    for (const Json& value : values)
      expect_both(accept, changed(Json::parse(kEveryKey), Json::json_pointer(pointer), value));
  }

 private:
  valijson::Schema schema_;
  Scratch files_;
};

TEST_F(Schema, AcceptsTheShippedProblems) {
  for (const char* name :
       {"testdata/move-logs", "testdata/move-blocks", "testdata/merge-runs", "testdata/widest-gap",
        "testdata/undo-meter", "configs/templates/plain", "configs/templates/function",
        "configs/templates/interactive", "configs/templates/beginner"}) {
    EXPECT_TRUE(schema_accepts(to_json(load_yaml(source_folder() / name / "judge.yaml")))) << name;
  }
}

TEST_F(Schema, HasNoKeyThatTheLoaderLacks) {
  std::set<std::string> exercised{"float", "lines", "unordered-lines"};  // by the test of values
  std::vector<Json> problems = sound_problems();
  for (const Json& problem : problems) expect_both(true, problem);
  // Its values depend on their order, which Json does not keep.
  const Scratch files;
  files.write("a.py", "");
  for (const char* text : {kEveryDescription, kDescribedClass}) {
    EXPECT_EQ(
        input_error_of([&] { return formats::load_problem(files.write("judge.yaml", text)); }),
        "(no error)");
    EXPECT_TRUE(schema_accepts(problems.emplace_back(Json::parse(text))));
  }
  for (const Json& problem : problems) {
    for (const auto& pointer : pointers_in(problem))
      exercised.insert(pointer.empty() ? "" : pointer.back());
  }
  for (const auto& pointer : pointers_in(source())) {
    if (pointer.parent_pointer().empty() || pointer.parent_pointer().back() != "properties")
      continue;
    EXPECT_TRUE(exercised.contains(pointer.back())) << pointer.to_string();
  }
}

TEST_F(Schema, RejectsDamageAnywhereAsTheLoaderDoes) {
  for (const Json& problem : sound_problems()) {
    for (const auto& pointer : pointers_in(problem)) {
      // In a function problem a test's data may be any YAML, and the schema has one rule for all.
      const bool is_data = std::ranges::count(pointer.to_string(), '/') > 1 &&
                           is_one_of(pointer.back(), "input answer output");
      if (is_data) continue;
      const bool may_be_empty = !pointer.empty() && problem[pointer].is_object() &&
                                is_one_of(pointer.back(), "arguments constructor m");
      if (!may_be_empty) expect_both(false, changed(problem, pointer, nullptr));
      expect_both(false, changed(problem, pointer, Json::parse("[[1]]")));
      if (problem[pointer].is_object() && !pointer.to_string().ends_with("/methods"))
        expect_both(false, changed(problem, pointer / "unknown", nullptr));
    }
  }
}

TEST_F(Schema, AgreesWithTheLoaderOnValues) {
  expect_both(true, "/limits/time", {0.5, "500ms", "2 seconds", "1_000 ms"});
  expect_both(false, "/limits/time", {0, -1, "0s", "-2s", "fast"});
  expect_both(true, "/limits/memory", {256, "256mb", "256 MB", "256M", "0.5 GiB"});
  expect_both(false, "/limits/memory", {0, "-1 MB", "much"});
  expect_both(true, "/groups/1/tests/0/count", {1, "10^2", "1_0"});
  expect_both(false, "/groups/1/tests/0/count", {0, 1.5, "many"});
  expect_both(
      true, "/checker",
      Json::parse(
          R"(["lines", "exact", "unordered-lines", "float", {"float": 1e-6}, "contains", {"pattern": "a+"},
      {"float": "1e-6"}, {"lines": {}}, {"unordered-lines": {"ignore_case": "yes"}}])"));
  expect_both(
      false, "/checker",
      Json::parse(
          R"(["diff", "pattern", {"pattern": ""}, {"pattern": {}}, {}, {"float": -1}, {"float": 1, "lines": {}}])"));
  expect_both(false, "/groups/1/score", {"max"});
  expect_both(false, "/groups/0/tests/0/name", {"a/../b", "/a", ".a", ""});
  expect_both(false, "/groups/0/tests/0/run", {"g"});
  expect_both(false, "/function/returns", {"float", "int["});
  expect_both(false, "/submissions/a.py", {"OK", "JE"});
  expect_both(false, "/tests", Json::parse(R"([[{"input": "1"}]])"));
  expect_both(true, "/x-notes", {"anything"});
}

}  // namespace
}  // namespace judge::test
