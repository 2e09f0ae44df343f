#include "check/function_values.hpp"

#include <nlohmann/json.hpp>

#include "check/function_inputs.hpp"
#include "check/pasted.hpp"
#include "fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

using Json = nlohmann::json;

/// The plain definition for a type with no doubles: the same JSON, where 7.0 is 7.
bool is_same_value(const Json& answer, const Json& output) {
  if (answer.is_array()) {
    return output.is_array() &&
           std::equal(answer.begin(), answer.end(), output.begin(), output.end(), is_same_value);
  }
  if (!answer.is_number() || !output.is_number()) return answer == output;
  const bool is_rounded = output.is_number_float() && std::abs(output.get<double>()) >= 0x1p53;
  return !is_rounded && answer.get<long double>() == output.get<long double>();
}

void examine_values(const ValueType& type, const Halves& texts, const Fd& answer,
                    const Fd& output) {
  const auto accepts = [&](const Comparer& comparer, const Fd& candidate) {
    const CheckResult result = check::compare_values(comparer, type, answer, candidate);
    if (!result.accepted) require_readable(result.message);
    return result.accepted;
  };
  const Comparer exact{Comparer::Kind::kExact};
  const Comparer unordered{Comparer::Kind::kUnorderedLines};
  Json expected = Json::parse(texts.first);
  require(accepts(exact, answer), "an answer equals itself");
  require(accepts(exact, memory_file(expected.dump(-1, ' ', true))), "spelling does not matter");

  const bool is_exact = accepts(exact, output);
  const bool is_close = accepts({}, output);
  require(!is_exact || is_close, "a tolerance rejects nothing more");
  require(!is_exact || accepts(unordered, output), "a free order rejects nothing more");
  require(!is_close || accepts({.ignore_case = true}, output), "a free case rejects nothing more");
  require(!is_close || texts.second.find('\0') == std::string::npos, "nothing follows the value");
  if (type.innermost().kind != TypeKind::kDouble && !type.innermost().is_node() &&
      texts.second.find('\0') == std::string::npos) {
    const Json got = Json::parse(texts.second, nullptr, /*allow_exceptions=*/false);
    require(is_close == is_same_value(expected, got), "only the same value is accepted");
  }
  if (type.kind != TypeKind::kArray) return;
  std::reverse(expected.begin(), expected.end());
  require(accepts(unordered, memory_file(expected.dump())), "the order is free on request");
}

}  // namespace

bool function_values(std::string_view bytes) {
  const Halves texts = halves_of(bytes);
  const Fd answer = memory_file(texts.first);
  const Fd output = memory_file(texts.second);
  bool has_type = false;
  for (const std::string name : {"int", "long", "double", "bool", "string", "char", "ListNode",
                                 "TreeNode", "map<int,string>"}) {
    for (const char* arrays : {"", "[]", "[][]"}) {
      const ValueType type = parse_value_type(name + arrays).value();
      const std::string pasted = check::answer_from_statement({.returns = type}, texts.second);
      require(check::answer_from_statement({.returns = type}, pasted) == pasted ||
                  check::find_answer_fault(type, memory_file(pasted)),
              "an answer that is sound stays as it is");
      const auto fault = check::find_answer_fault(type, answer);
      if (fault) {
        require_readable(*fault);
        continue;
      }
      has_type = true;
      examine_values(type, texts, answer, output);
      if (const auto other = check::find_argument_fault({"f", {{"a", type}, {"b", type}}}, output))
        require_readable(*other);
    }
  }
  return has_type;
}

}  // namespace judge::fuzz
