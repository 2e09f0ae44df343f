#include "base/yaml.hpp"
#include "input/input.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

/// From a map of names to types. Empty for a problem that reads text.
std::optional<Signature> signature_of(const std::string& arguments) {
  if (arguments.empty()) return std::nullopt;
  Signature signature{"f"};
  const Yaml yaml = parse_yaml(arguments, "arguments");
  for (const Yaml::Entry& entry : yaml.entries()) {
    signature.arguments.push_back({entry.key.text(), *parse_value_type(entry.value.text())});
  }
  return signature;
}

Description describe(const std::string& yaml, const std::string& arguments = "") {
  const std::optional<Signature> signature = signature_of(arguments);
  return input::read_description(parse_yaml(yaml, "p.yaml"), signature ? &*signature : nullptr);
}

Description narrowed(const Description& description, const std::string& constraints) {
  return input::narrow(description, parse_yaml(constraints, "c.yaml"));
}

std::string fault_in(const Description& description, const std::string& text) {
  const auto fault = input::find_input_fault(description, memory_file(text));
  if (!fault) return "valid";
  return std::to_string(fault->line) + ":" + std::to_string(fault->column) + ": " + fault->message;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_faults(const Description& description, const Cases& cases) {
  for (const auto& [text, fault] : cases) EXPECT_EQ(fault_in(description, text), fault) << text;
}

std::vector<std::string> missed(const Description& description, const input::Coverage& seen) {
  std::vector<std::string> messages;
  for (const input::MissedBound& bound : input::missed_bounds(description, seen))
    messages.push_back(bound.message);
  return messages;
}

input::Coverage coverage_of(const Description& description,
                            const std::vector<std::string>& inputs) {
  input::Coverage seen;
  for (const std::string& text : inputs) (void)input::find_input_fault(description, text, &seen);
  return seen;
}

const char* const kArray = "[{n: {int: 1..2e5}, k: {int: 1..n}}, {a: {int: -1e9..1e9, count: n}}]";

TEST(InputDescription, ErrorsNameThePlaceAndTheCause) {
  const Cases cases{
      {"- n: {int: 1..m}", "p.yaml:1:12: cannot use \"m\" as a bound: no value named \"m\" comes"},
      {"- {k: 1..n, n: 1..5}", "no value named \"n\" comes before it"},
      {"- {size: 1..5, k: 1..sizs}", "did you mean \"size\"?"},
      {"- n: {itn: 1..5}", "n needs a kind"},
      {"- n: {int: 1..5, cuont: 3}", "did you mean \"count\"?"},
      {"- n: {int: 1..5, real: 1..5}", "cannot be both int and real"},
      {"- n: {int: 5..1}", "the range is empty"},
      {"- n: {int: [1, 5]}", "write a range as LEAST..GREATEST"},
      {"- n: 1..2^63", "does not fit in 64 bits"},
      {"- n: 1..9^9^9^9", "does not fit in 64 bits"},
      {"- n: 1..2.5", "not a whole number"},
      {"- n: 1..1/0", "divides by zero"},
      {"- {n: 1..5, m: 1..2n}", "expected an operator before \"n\""},
      {"- {n: 1..5, k: {int: 1..min(n, 3)}}", "put quotes around it"},
      {"- x: {real: 0..1e18, decimals: 6}", "use fewer decimals"},
      {"- {x: {real: 0..1}, n: 0..x}", "x is not a whole number"},
      {"- {s: {string: 3}, n: 0..s}", "its length is len(s)"},
      {"[{n: 1..5}, {n: 1..5}]", "an earlier value is named \"n\" too"},
      {"- {n: 1..5, t: {tree: n}}", "needs an item of its own"},
      {"- {n: 1..5, k: 6..n}", "no input is possible: for k, its range is empty"},
      {"- a: {int: 1..3, count: 4, distinct: true}", "too few different values"},
      {"- {graph: 3, edges: 4}", "too many edges"},
      {"- a: {int: 1..3, distinct: true}", "one value cannot be distinct"},
      {"- {a: {int: 1..3, count: 1..5}, b: 1}", "nothing may follow it in the line"},
      {"[{repeat: 1..5, lines: [{a: 1}]}, {b: 1}]", "nothing may follow it in the file"},
      {"- {s: {string: 1..5, of: 'a '}, b: 1}", "may hold spaces"},
      {"- {s: {string: 0..5}, b: 1}", "may be empty"},
      {"- {grid: [2, 2]}", "\"of\" is missing"},
      {"- c: {choice: [a, a]}", "listed twice"},
      {"- {repeat: 2, lines: [{a: 1}], total: {b: 5}}", "no value named \"b\""},
      {"[]", "this list is empty"},
  };
  for (const auto& test : cases) {
    EXPECT_THAT(input_error_of([&] { describe(test.first); }), HasSubstr(test.second));
  }
  std::string nested = "{a: 1}";
  for (int depth = 0; depth < 9; ++depth) nested.insert(0, "{repeat: 1, lines: [").append("]}");
  EXPECT_THAT(input_error_of([&] { describe(nested); }), HasSubstr("nested more than 8 deep"));
}

TEST(InputDescription, MustFitTheSignature) {
  const Cases cases{
      {"- b: 1", "the argument \"a\" is not described"},
      {"- a: 1..5", "of type int[], but a is 0 arrays deep"},
      {"- a: {int: 1..1e10, count: 2}", "may not fit in 32 bits"},
      {"- a: {string: 2, count: 2}", "holds strings"},
      {"- a: {choice: [1, x], count: 2}", "may be \"x\""},
      {"[{n: 1..5}, {a: {int: 1..n, count: 2}}]", "n is neither an argument (a) nor the length"},
  };
  for (const auto& test : cases) {
    EXPECT_THAT(input_error_of([&] { describe(test.first, "a: int[]"); }), HasSubstr(test.second));
  }
}

TEST(InputDescription, IdentityFollowsMeaning) {
  const Description array = describe(kArray);
  EXPECT_EQ(input::identity_of(array),
            input::identity_of(describe(
                "- n: 1..2*10^5\n  k: 1 .. n\n- a: {count: n, int: -10^9..1_000_000_000}")));
  EXPECT_EQ(input::identity_of(array), input::identity_of(narrowed(array, "{n: 0..1e6}")));
  EXPECT_NE(input::identity_of(array), input::identity_of(narrowed(array, "{a: {sorted: true}}")));
}

TEST(InputValidation, IsStrictAboutForm) {
  expect_faults(describe(kArray),
                {
                    {"2 1\n3 -4\n", "valid"},
                    {"", "1:1: expected n, found the end of the input"},
                    {"2 1\n3 4", "2:4: expected a line feed after a, found the end of the input"},
                    {"2 1\r\n3 4\n", "1:4: expected a line feed after k, found a carriage return"},
                    {"2 1 \n3 4\n", "1:4: expected a line feed after k, found a space"},
                    {"2  1\n3 4\n", "1:3: expected k, found a space"},
                    {"2\t1\n3 4\n", "1:2: expected a space and k, found a tab"},
                    {"2 1\n3\n", "2:2: expected a space and a[2], found the end of the line"},
                    {"2 1\n3 4 5\n", "2:4: expected a line feed after a, found \" 5\""},
                    {"2 1\n3 4\n\n", "3:1: expected the end of the input, found an empty line"},
                    {"2 1\n3 04\n", "2:3: a[2] is \"04\", but must have no leading zero"},
                    {"2 1\n-0 4\n", "2:1: a[1] is \"-0\", but must be written 0"},
                    {"2 1\n+3 4\n", "2:1: a[1] is \"+3\", but must have no plus sign"},
                    {"2 1\n3 4\x1b\n", "2:3: a[2] is \"4\\x1b\", but must be an integer"},
                    {"2 3\n3 4\n", "1:3: k is 3, but must be at most n (2)"},
                    {"0 0\n\n", "1:1: n is 0, but must be at least 1"},
                    {"18446744073709551617 1\n",
                     "1:1: n is \"18446744073709551617\", but must fit in 64 bits"},
                });
}

TEST(InputValidation, KnowsEachKind) {
  expect_faults(
      describe("- x: -2^63..2^63-1"),
      {{"-9223372036854775808\n", "valid"},
       {"9223372036854775808\n", "1:1: x is \"9223372036854775808\", but must fit in 64 bits"}});
  expect_faults(
      describe("- {n: 1..1000, x: '1..min(2^n, 100)', y: {int: 1..9, not: x}}"),
      {{"1000 100 1\n", "valid"}, {"3 2 2\n", "1:5: y is \"2\", but must differ from x"}});
  expect_faults(describe("- x: {real: -0.5..1, decimals: 2}"),
                {{"1\n", "valid"},
                 {"-0.50\n", "valid"},
                 {"1.01\n", "1:1: x is 1.01, but must be at most 1"},
                 {"0.125\n", "1:1: x is \"0.125\", but must have at most 2 decimals"},
                 {"-0.0\n", "1:1: x is \"-0.0\", but must have no minus sign"},
                 {"1e0\n", "1:1: x is \"1e0\", but must be a number such as 12 or 0.5"}});
  expect_faults(describe("- p: {permutation: 3}"),
                {{"3 1 3\n", "1:5: p[3] is \"3\", but must be distinct from those before it"}});
  expect_faults(
      describe("- a: {int: 1..9, count: 1..3, sorted: true}"),
      {{"2 1\n", "1:3: a[2] is \"1\", but must be at least the one before it, 2, to be sorted"},
       {"1 1 1 1\n", "1:6: the count of a is more than 3, but must be at most 3"}});
  expect_faults(describe("- g: {grid: [2, 2], of: .#S, counts: {S: 1}}"),
                {{".#\nS.\n", "valid"},
                 {".#\n.x\n", "2:2: character 2 of g[2] is \"x\", but must be one of \"#.S\""},
                 {".#\nS\n", "2:1: the length of g[2] is 1, but must be 2"},
                 {".#\n..\n", "1:1: the number of \"S\" in g is 0, but must be 1"}});
  expect_faults(
      describe("- {repeat: 1..3, until: end, lines: [{op: {choice: {add: {x: 1..5}, pop: }}}]}"),
      {{"add 5\npop\nend\n", "valid"},
       {"pop\nadd 6\nend\n", "2:5: x[2] is 6, but must be at most 5"},
       {"push\n", "1:1: op[1] is \"push\", but must be one of add, pop"},
       {"pop\n", "2:1: expected the closing line \"end\", found the end of the input"}});
  expect_faults(
      describe("- r: {repeat: 2, lines: [{n: 1..5}], total: {n: 6}, distinct: true}"),
      {{"3\n4\n", "2:1: the total of n comes to 7, but must be at most 6"},
       {"3\n3\n", "2:1: r[2] is the same as an earlier round, but they must be distinct"}});
}

TEST(InputValidation, ChecksGraphs) {
  const Description tree = describe("- t: {tree: 4}");
  expect_faults(tree,
                {{"1 2\n2 3\n3 1\n", "3:1: t[3] closes a cycle, but the edges must form a tree"},
                 {"1 5\n", "1:3: an end of t[1] is 5, but must be a vertex from 1 to 4"}});
  expect_faults(narrowed(tree, "{t: {shape: path}}"),
                {{"1 2\n1 3\n1 4\n", "1:1: t must have the shape path"}});
  expect_faults(
      describe("- g: {graph: 4, edges: 3, connected: true, base: 0}"),
      {{"0 0\n", "1:1: g[1] joins 0 to itself, but loops are not allowed"},
       {"0 1\n1 0\n", "2:1: g[2] joins 1 and 0 again, but parallel edges are not allowed"},
       {"0 1\n1 2\n2 0\n", "1:1: g falls into 2 parts, but must be connected"}});
  expect_faults(
      describe("- g: {graph: 1e18, edges: 2, directed: true, acyclic: true}"),
      {{"1 2\n3 2\n", "valid"}, {"1 2\n2 1\n", "1:1: g has a cycle, but must have none"}});
}

TEST(InputValidation, TrustsNoDeclaredSize) {
  for (const std::string block :
       {"{permutation: n}", "{tree: n}", "{matrix: [n, n], int: 0..1}", "{grid: [n, n], of: a}",
        "{repeat: n, lines: [{grid: [0, 1], of: a}]}"}) {
    EXPECT_NE(fault_in(describe("[{n: 1..1e18}, " + block + "]"), "1000000000000000000\n1 2\n"),
              "valid");
  }
}

TEST(InputValidation, PlacesAFaultFarIntoAFile) {
  std::string text = "200000 1\n";
  for (int i = 1; i < 200'000; ++i) text += "123456 ";
  EXPECT_EQ(fault_in(describe(kArray), text + "7\n"), "valid");
  EXPECT_THAT(fault_in(describe(kArray), text + "x\n"), HasSubstr("2:1399994: a[200000] is \"x\""));
}

TEST(InputValidation, IsAsStrictInTheMiddleOfARow) {
  const Description row = describe("- a: {int: -5..50, count: 4}");
  for (const std::string token : {"01", "-0", "51", "-6", "-", "", "1x", "18446744073709551617"}) {
    EXPECT_THAT(fault_in(row, "1 2 " + token + " 4\n"), HasSubstr("a[3]")) << token;
  }
  EXPECT_THAT(missed(row, coverage_of(row, {"1 -5 50 4\n"})), IsEmpty());
}

TEST(InputValidation, InfersTheSizesOfAFunction) {
  expect_faults(
      describe("[{n: 2..3}, {k: 1..n}, {b: {matrix: [n, n], int: 0..1}}]",
               "{b: 'int[][]', k: int}"),
      {{" [ [0, 1] , [1,0] ]\r\n\n2", "valid"},
       {"[[0]]\n1\n", "1:1: n is 1, but must be at least 2"},
       {"[[0,1],[1,0]]\n3\n", "2:1: k is 3, but must be at most n (2)"},
       {"[[0,1],[1]]\n1\n", "1:10: the number of columns of b[1] is 1, but must be n (2)"},
       {"[[0,1],[1,2]]\n1\n", "1:11: b[1][1] is 2, but must be at most 1"},
       {"[[0,1],[1,0]]x\n1\n", "1:14: expected a line feed after b, found \"x\""},
       {"[[0,1],[1,0]]\n", "2:1: expected a line for k, found the end of the input"}});
  expect_faults(describe("[{s: {string: 2}}, {x: {real: 0..1}}]", "{s: string, x: double}"),
                {{"\"a\\u0062\"\n1e-3\n", "valid"},
                 {"\"ab\n1\n", "1:4: expected the closing quote of s, found the end of the line"}});
}

TEST(InputNarrowing, IntersectsOrSaysWhyNot) {
  const Description array = describe(kArray);
  expect_faults(
      narrowed(array, "{n: 2, a: {int: 0..1e12, distinct: true}}"),
      {{"2 1\n3 4\n", "valid"},
       {"1 1\n3\n", "1:1: n is 1, but must be at least 2"},
       {"2 1\n3 2000000000\n", "2:3: a[2] is 2000000000, but must be at most 1000000000"}});
  const Cases cases{{"{m: 1}", "c.yaml:1:2: unknown value \"m\""},
                    {"{n: 3e5}", "the range is empty"},
                    {"{n: 1..5, k: 9}", "no input can meet these constraints: for k"},
                    {"{a: {of: x}}", "unknown key \"of\" in the constraints on a"}};
  for (const auto& test : cases) {
    EXPECT_THAT(input_error_of([&] { narrowed(array, test.first); }), HasSubstr(test.second));
  }
}

TEST(InputCoverage, NamesTheBoundsThatNoValidInputReached) {
  const Description wide = describe("- {n: 1..9, k: 1..n, c: {choice: [a, b]}}");
  const Description small = narrowed(wide, "{n: 1..3}");
  input::Coverage seen = coverage_of(small, {"3 1 a\n", "9 9 b\n"});
  EXPECT_THAT(
      missed(wide, seen),
      ElementsAre("n never reaches its least value, 1", "n never reaches its greatest value, 9",
                  "k never reaches its greatest value, n", "c is never \"b\""));
  seen.merge(coverage_of(wide, {"1 1 b\n", "9 2 a\n"}));
  EXPECT_THAT(missed(wide, seen), IsEmpty());
  EXPECT_THAT(missed(small, seen), IsEmpty());
}

TEST(InputCoverage, LeavesOutBoundsThatCannotBeReached) {
  const Description graph = describe("[{n: 2, m: 0..1e5}, {graph: n, edges: m, connected: true}]");
  EXPECT_THAT(missed(graph, coverage_of(graph, {"2 1\n1 2\n"})), IsEmpty());
}

TEST(InputValidation, CountsRoundsThatHoldNothing) {
  const Description growing =
      describe("[{repeat: 3, index: i, lines: [{a: {int: 1..9, count: i-1, vertical: true}}]}]");
  EXPECT_EQ(fault_in(growing, "1\n2\n3\n"), "valid");
  EXPECT_NE(fault_in(growing, ""), "valid");
  const std::string rows = "lines: [{a: {int: 1..9, count: n, vertical: true}}]}]";
  EXPECT_NE(
      fault_in(describe("[{t: 1..5, n: 0..1}, {repeat: t, total: {len(a)+1: 2}, " + rows), "5 0\n"),
      "valid");
  EXPECT_NE(fault_in(describe("[{n: 0..1}, {repeat: 0..1e18, until: end, " + rows), "0\nxyz\n"),
            "valid");
  EXPECT_EQ(fault_in(describe("[{n: 0..1}, {repeat: 1e18, " + rows), "0\n"), "valid");
}

}  // namespace
}  // namespace judge::test
