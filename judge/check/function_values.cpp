#include "check/function_values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "check/numbers.hpp"

namespace judge::check {
namespace {

using Json = nlohmann::json;

constexpr double kUsualTolerance = 1e-6;
constexpr double kLargestExactInteger = 0x1p53;
constexpr auto kJsonHint = "is not one JSON value (strings need double quotes)";

Json parse(std::string_view text) {
  // The library would take a NUL for the end of the text, and never see what follows.
  if (text.find('\0') != std::string_view::npos) return Json::value_t::discarded;
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

/// Never descends, since a submission chooses how deep its result is.
std::string show(const Json& value) {
  if (value.is_array()) return "an array of " + count_of(value.size(), "element");
  return value.is_object() ? "an object" : abbreviate(value.dump());
}

template <typename Integer>
bool fits(const Json& value) {
  using Range = std::numeric_limits<Integer>;
  if (value.is_number_unsigned()) return value.get<std::uint64_t>() <= Range::max();
  return value.is_number_integer() && value.get<std::int64_t>() >= Range::min();
}

bool is_scalar(const Json& value, Scalar scalar) {
  switch (scalar) {
    case Scalar::kInt:
      return fits<std::int32_t>(value);
    case Scalar::kLong:
      return fits<std::int64_t>(value);
    case Scalar::kDouble:
      return value.is_number();
    case Scalar::kBool:
      return value.is_boolean();
    case Scalar::kString:
      break;
  }
  return value.is_string();
}

/// Starts with the indices that lead to the fault.
std::optional<std::string> find_type_fault(const Json& value, const ValueType& type) {
  if (type.depth == 0 ? !is_scalar(value, type.scalar) : !value.is_array()) {
    return fmt::format(" must be of type {}, not {}", to_string(type), show(value));
  }
  for (std::size_t i = 0; type.depth > 0 && i < value.size(); ++i) {
    if (const auto fault = find_type_fault(value[i], {type.scalar, type.depth - 1})) {
      return fmt::format("[{}]{}", i, *fault);
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_fault(const std::string& name, std::string_view text,
                                      const ValueType& type) {
  const Json value = parse(text);
  if (value.is_discarded())
    return fmt::format("{} {}: {}", name, kJsonHint, abbreviate(trim(text)));
  if (const auto fault = find_type_fault(value, type)) return name + *fault;
  return std::nullopt;
}

/// Makes equal values equal in form: 7.0 for an integer, and case where it is ignored.
void normalise(Json& value, const ValueType& type, bool ignore_case) {
  if (type.depth > 0 && value.is_array()) {
    for (Json& element : value) normalise(element, {type.scalar, type.depth - 1}, ignore_case);
  } else if (value.is_string() && ignore_case) {
    value = lower_case(value.get<std::string>());
  } else if (value.is_number_float() && type.scalar != Scalar::kDouble) {
    const double number = value;
    if (number == std::floor(number) && std::abs(number) < kLargestExactInteger) {
      value = static_cast<std::int64_t>(number);
    }
  }
}

bool scalars_match(const Json& expected, const Json& got, Scalar scalar, const Comparer& comparer) {
  if (!is_scalar(got, scalar)) return false;
  if (got.is_number() && (comparer.absolute || comparer.relative))
    return numbers_match(expected.dump(), got.dump(), comparer);
  if (scalar != Scalar::kDouble) return expected == got;
  const double tolerance =
      comparer.tolerance.value_or(comparer.kind == Comparer::Kind::kExact ? 0 : kUsualTolerance);
  // Both went through a double, so a value right on the bound may have been rounded past it.
  const double slack = tolerance > 0 ? 2 * std::numeric_limits<double>::epsilon() : 0;
  return is_close(expected.get<double>(), got.get<double>(), tolerance + slack);
}

std::optional<std::string> find_difference(const Json& expected, const Json& got,
                                           const ValueType& type, const Comparer& comparer) {
  if (type.depth == 0 ? !scalars_match(expected, got, type.scalar, comparer)
                      : !got.is_array() || got.size() != expected.size()) {
    return fmt::format(": expected {}, got {}", show(expected), show(got));
  }
  for (std::size_t i = 0; type.depth > 0 && i < expected.size(); ++i) {
    if (const auto difference =
            find_difference(expected[i], got[i], {type.scalar, type.depth - 1}, comparer)) {
      return fmt::format("[{}]{}", i, *difference);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_argument_fault(const Signature& signature, const Fd& input) {
  std::vector<std::string> lines = split(read_whole(input), '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
  if (lines.size() != signature.arguments.size()) {
    return fmt::format("it has {} for {}; write each argument as JSON on one line",
                       count_of(lines.size(), "line"),
                       count_of(signature.arguments.size(), "argument"));
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto& [name, type] = signature.arguments[i];
    if (auto fault = find_fault(name, lines[i], type)) return fault;
  }
  return std::nullopt;
}

std::optional<std::string> find_answer_fault(const ValueType& type, const Fd& answer) {
  return find_fault("the answer", read_whole(answer), type);
}

void require_fit(const Comparer& comparer, const ValueType& type) {
  if (comparer.spacing != Comparer::Spacing::kFree) {
    throw InputError(
        "a function's result is compared by value, so remove \"spacing\" from the checker");
  }
  const bool has_tolerance = comparer.tolerance || comparer.absolute || comparer.relative;
  if (has_tolerance && type.scalar == Scalar::kString) {
    throw InputError(fmt::format(
        "the checker's tolerance does not apply to a result of type {}; remove it, or return "
        "numbers",
        to_string(type)));
  }
}

CheckResult compare_values(const Comparer& comparer, const ValueType& type, const Fd& answer,
                           const Fd& output) {
  // No spelling of an equal value is this much longer, and parsing it would take our memory.
  if (size_of(output) > 32 * size_of(answer) + 64 * kKiB) {
    return {false, "the result is far longer than the answer"};
  }
  const std::string text = read_whole(output);
  if (text.empty()) return {false, "the program ended before the function returned"};
  Json expected = parse(read_whole(answer));
  Json got = parse(text);
  if (got.is_discarded()) {
    return {false,
            fmt::format("result: expected {}, got {}", show(expected), abbreviate(trim(text)))};
  }
  normalise(expected, type, comparer.ignore_case);
  normalise(got, type, comparer.ignore_case);
  const bool is_unordered = comparer.kind == Comparer::Kind::kUnorderedLines && type.depth > 0 &&
                            !find_type_fault(got, type);
  if (is_unordered) {
    std::sort(expected.begin(), expected.end());
    std::sort(got.begin(), got.end());
  }
  const auto difference = find_difference(expected, got, type, comparer);
  if (!difference) return {};
  return {false, (is_unordered ? "sorted result" : "result") + *difference};
}

}  // namespace judge::check
