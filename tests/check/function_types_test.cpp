#include <fmt/format.h>

#include "base/text.hpp"
#include "check/function_inputs.hpp"
#include "check/function_values.hpp"
#include "check/json_values.hpp"
#include "check/pasted.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

ValueType type_named(const std::string& text) {
  return parse_value_type(text).value();
}

std::string answer_fault(const char* type, std::string_view answer) {
  return check::find_answer_fault(type_named(type), memory_file(answer)).value_or("none");
}

std::string compared(const ValueType& type, std::string_view answer, std::string_view output,
                     const Comparer& comparer = {}) {
  const CheckResult result =
      check::compare_values(comparer, type, memory_file(answer), memory_file(output));
  return result.accepted ? "AC" : result.message;
}

const Signature kMeter{"Meter",
                       {{"limit", {TypeKind::kInt}}},
                       {TypeKind::kVoid},
                       {},
                       {{"add", {{"x", {TypeKind::kInt}}}, {TypeKind::kVoid}},
                        {"mean", {}, {TypeKind::kDouble}},
                        {"all", {}, type_named("int[]")}}};

TEST(FunctionTypes, AreReadAsTheyAreWritten) {
  for (const char* text : {"char", "ListNode[]", "void", "map<string,map<int,TreeNode[]>>[][]"})
    EXPECT_EQ(to_string(type_named(text)), text);
  EXPECT_EQ(to_string(type_named("map< char, int [] >")), "map<char,int[]>");
  for (const char* text : {"", "void[]", "array", "calls", "map", "map<int>", "map<double,int>",
                           "map<int,void>", "map<int,int", "[]", "listnode"})
    EXPECT_FALSE(parse_value_type(text)) << text;
  EXPECT_TRUE(parse_value_type("int" + repeat("[]", 32)));
  EXPECT_FALSE(parse_value_type("int" + repeat("[]", 33)));
}

TEST(FunctionTypes, AValueMustFitItsType) {
  EXPECT_EQ(answer_fault("TreeNode", "[1,null,2,3,null,null,null,null]"), "none");
  EXPECT_THAT(answer_fault("TreeNode", "[1,null,null,2]"), HasSubstr("[3] has no parent"));
  EXPECT_THAT(answer_fault("TreeNode", "[null]"), HasSubstr("write an empty tree as []"));
  EXPECT_THAT(answer_fault("TreeNode", "[1,\"2\"]"), HasSubstr("[1] must be an int or null"));
  EXPECT_THAT(answer_fault("ListNode[]", "[[1],[null]]"), HasSubstr("[1][0] must be of type int"));
  for (const char* text : {R"("ab")", R"("")", R"("é")", "1"})
    EXPECT_THAT(answer_fault("char", text), HasSubstr("one ASCII character")) << text;
  EXPECT_EQ(answer_fault("map<int,bool>", R"({"-1": true})"), "none");
  for (const char* text :
       {R"({"01": true})", R"({" 1": true})", R"({"a": true})", R"({"-0": true})"})
    EXPECT_THAT(answer_fault("map<int,bool>", text), HasSubstr("keys of type int")) << text;
}

TEST(FunctionTypes, NodesAndMapsAreComparedByValue) {
  const ValueType tree = type_named("TreeNode");
  EXPECT_EQ(compared(tree, "[1,null,2,null,null]", "[1,null,2]"), "AC");
  EXPECT_EQ(compared(tree, "[]", "null"), "AC");
  EXPECT_EQ(compared(tree, "[1,null,2]", "[1,2]"), "result[1]: expected null, got 2");
  EXPECT_EQ(compared(tree, "[1,2]", "[1,2,3]"),
            "result: expected a tree of 2 nodes, got a tree of 3 nodes");
  const Comparer unordered{Comparer::Kind::kUnorderedLines};
  EXPECT_NE(compared(type_named("ListNode"), "[1,2]", "[2,1]", unordered), "AC");
  EXPECT_EQ(compared(type_named("TreeNode[]"), "[[1,null],[2]]", "[[2],[1]]", unordered), "AC");
  EXPECT_NE(compared(type_named("int[]"), "[]", "null"), "AC");

  const ValueType map = type_named("map<string,double>");
  EXPECT_EQ(compared(map, R"({"a":1,"b":2})", R"({"b":2.0000001,"a":1})"), "AC");
  EXPECT_EQ(compared(map, R"({"a":1})", R"({"a":2})"), R"(result["a"]: expected 1, got 2)");
  EXPECT_EQ(compared(map, R"({"a":1})", "{}"), R"(result: the key "a" is missing)");
  EXPECT_EQ(compared(map, "{}", R"({"a":1})"), R"(result: the key "a" is not expected)");
  EXPECT_NE(compared(map, "{}", "[]"), "AC");
}

TEST(FunctionTypes, EachCallOfAClassHasItsOwnType) {
  const ValueType type = check::answer_type(
      kMeter, memory_file("[\"Meter\",\"add\",\"mean\",\"all\"]\n[[1],[2],[],[]]\n"));
  const char* answer = "[null,null,0.5,[1,2]]";
  EXPECT_EQ(compared(type, answer, "[null,null,0.5000001,[1.0,2]]"), "AC");
  EXPECT_EQ(compared(type, answer, "[null,0,0.5,[1,2]]"), "result[1]: expected null, got 0");
  EXPECT_NE(compared(type, answer, "[null,null,0.5,[1,2],3]"), "AC");
  const Comparer unordered{Comparer::Kind::kUnorderedLines};
  EXPECT_EQ(compared(type, answer, "[null,null,0.5,[2,1]]", unordered), "AC");
  EXPECT_NE(compared(type, answer, "[null,0.5,null,[1,2]]", unordered), "AC");
  EXPECT_THAT(check::find_answer_fault(type, memory_file("[null,0.5,[1]]")).value_or(""),
              HasSubstr("a result for each of 4 calls"));
}

TEST(FunctionTypes, AFaultyCallIsNamed) {
  const auto fault = [](const char* names, const char* arguments) {
    return check::find_argument_fault(kMeter, memory_file(fmt::format("{}\n{}", names, arguments)))
        .value_or("none");
  };
  EXPECT_EQ(fault(R"(["Meter","add"])", "[[1],[2]]"), "none");
  EXPECT_THAT(fault(R"(["add"])", "[[1]]"), HasSubstr(R"(the first call must be "Meter")"));
  EXPECT_THAT(fault(R"(["Meter","Meter"])", "[[1],[1]]"), HasSubstr("a second Meter"));
  EXPECT_THAT(fault(R"(["Meter","ad"])", "[[1],[1]]"), HasSubstr(R"(did you mean "add"?)"));
  EXPECT_THAT(fault(R"(["Meter","mean"])", "[[1]]"), HasSubstr("write [] for a call"));
  EXPECT_THAT(fault(R"(["Meter","add"])", "[[1],2]"), HasSubstr("needs an array of 1 argument"));
  EXPECT_THAT(fault(R"(["Meter","add"])", "[[1],[0.5]]"),
              HasSubstr("call 1, to add: x must be of type int"));
  EXPECT_THAT(fault("[]", "[]"), HasSubstr("two JSON arrays"));
}

TEST(FunctionTypes, AResultWithNoLengthIsCutToTheAnswer) {
  const auto cut = [](const char* result, const char* answer) {
    return check::cut_to_answer(result, memory_file(answer));
  };
  EXPECT_EQ(cut("[1,2,3,0]\n", "[1,9]"), "[1,2]\n");
  EXPECT_EQ(cut("[1]", "[1,2]"), "[1]\n");
  EXPECT_EQ(cut("[1,2]", "[]"), "[]\n");
  EXPECT_EQ(cut("[]", "[1]"), "[]\n");
  EXPECT_EQ(cut("[[1,2],[3,4],[5]]", "[[1],[3,4]]"), "[[1],[3,4]]\n");
  EXPECT_EQ(cut(R"(["a],\"","b"])", R"(["x"])"), "[\"a],\\\"\"]\n");
  EXPECT_EQ(cut("[1,2]", ""), "[1,2]\n");
}

const Signature kFind{"find", {{"words", type_named("string[]")}, {"on", {TypeKind::kBool}}}};

TEST(Pasted, AnInputMayBeAsAStatementShowsIt) {
  for (const char* text :
       {R"(words = ["a b", "c'"], on = true)", R"(Input: on = True, words = ['a b', 'c\''])",
        "Input\nwords =\n[\"a b\",\n \"c'\"]\non =\ntrue\n",
        "words\u00a0= [“a b”, \"c'\"],\u200b on=true", "[\"a b\", \"c'\"]\ttrue",
        R"(list = ["a b", "c'"], on = true)"})
    EXPECT_EQ(check::input_from_statement(kFind, text), "[\"a b\",\"c'\"]\ntrue\n") << text;
  EXPECT_EQ(check::input_from_statement(kMeter, "Input\n[\"Meter\",\n\"all\"]\n[[1],\n[]]"),
            "[\"Meter\",\"all\"]\n[[1],[]]\n");
  const Signature named_input{"f", {{"input", {TypeKind::kString}}}};
  EXPECT_EQ(check::input_from_statement(named_input, R"(input = "x = 1, y")"), "\"x = 1, y\"\n");
}

TEST(Pasted, WhatIsJsonOrCannotBeReadStaysAsItIs) {
  for (const char* text :
       {"[ \"a\" ]\n\n true\n", "words = [1 2], on = true", "words = [\"a], on = 1"})
    EXPECT_EQ(check::input_from_statement(kFind, text), text);
}

TEST(Pasted, NamesThatDoNotFitAreRefused) {
  const auto error = [](const char* text) {
    return input_error_of([&] { return check::input_from_statement(kFind, text); });
  };
  EXPECT_THAT(error("on = true, word = []"), HasSubstr(R"(did you mean "words"?)"));
  EXPECT_THAT(error("on = true"), HasSubstr("give each of these once: words, on"));
  EXPECT_THAT(error("on = true, on = false"), HasSubstr("give each of these once"));
}

TEST(Pasted, AnAnswerNeedsNoQuotes) {
  const auto answer = [](const char* type, const char* text) {
    return check::answer_from_statement({.returns = type_named(type)}, text);
  };
  EXPECT_EQ(answer("bool", "True\n"), "true\n");
  EXPECT_EQ(answer("TreeNode", "Output: [1, None, 2]\n"), "[1,null,2]\n");
  EXPECT_EQ(answer("string", "\"ab\"\n"), "\"ab\"\n");
  EXPECT_EQ(answer("string", "'ab'\n"), "\"ab\"\n");
  EXPECT_EQ(answer("string", "a  b\n"), "\"a  b\"\n");
  EXPECT_EQ(answer("string", "007\n"), "\"007\"\n");
  EXPECT_EQ(answer("string", "True\n"), "\"True\"\n");
  EXPECT_EQ(answer("string", ""), "\"\"\n");
}

TEST(Pasted, AnyLayoutGivesTheSameValues) {
  check_property([] {
    std::vector<std::string> words(any_number(0, 4));
    for (std::string& word : words) word = any_text_of("a \"'\\=,[]\n");
    const check::Json value = words;
    const std::string space = any_text_of(" \n\t");
    const std::string text = fmt::format("{0}on{0}={0}False{0},{0}words={0}{1}{0}", space,
                                         value.dump(any_number(-1, 2)));
    RC_ASSERT(check::input_from_statement(kFind, text) == value.dump() + "\nfalse\n");
  });
}

}  // namespace
}  // namespace judge::test
