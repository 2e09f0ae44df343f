#include "check/function_inputs.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/json_values.hpp"

namespace judge::check {
namespace {

std::vector<std::string> filled_lines(const Fd& input) {
  std::vector<std::string> lines = split(read_whole(input), '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
  return lines;
}

std::optional<std::string> find_call_fault(const Signature& type, std::size_t index,
                                           const Json& name, const Json& arguments) {
  const std::string called = name.is_string() ? name.get<std::string>() : show_json(name);
  if (index == 0 && called != type.name)
    return fmt::format("the first call must be {}, not {}", quote(type.name), quote(called));
  if (index > 0 && called == type.name)
    return fmt::format("call {} makes a second {}; a test has one object", index, type.name);
  const Signature* method = type.find_method(called);
  if (method == nullptr) {
    std::vector<std::string> known;
    known.reserve(type.methods.size());
    for (const Signature& each : type.methods) known.push_back(each.name);
    return fmt::format("call {} is to the unknown method {}; {}", index, quote(called),
                       suggest(called, known));
  }
  if (!arguments.is_array() || arguments.size() != method->arguments.size()) {
    return fmt::format("call {}, to {}, needs an array of {}, not {}", index, called,
                       count_of(method->arguments.size(), "argument"), show_json(arguments));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Signature::Argument& argument = method->arguments[i];
    if (const auto fault = find_type_fault(arguments[i], argument.type))
      return fmt::format("call {}, to {}: {}{}", index, called, argument.name, *fault);
  }
  return std::nullopt;
}

std::optional<std::string> find_calls_fault(const Signature& type,
                                            const std::vector<std::string>& lines) {
  const Json names = lines.size() == 2 ? parse_json(lines[0]) : Json();
  const Json arguments = lines.size() == 2 ? parse_json(lines[1]) : Json();
  if (!names.is_array() || !arguments.is_array() || names.empty()) {
    return fmt::format(
        R"(it must be two JSON arrays: the calls, such as ["{}", "{}"], and then an )"
        "array of arguments for each",
        type.name, type.methods[0].name);
  }
  if (names.size() != arguments.size()) {
    return fmt::format("it has {} but arguments for {}; write [] for a call that takes none",
                       count_of(names.size(), "call"), arguments.size());
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (auto fault = find_call_fault(type, i, names[i], arguments[i])) return fault;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_argument_fault(const Signature& signature, const Fd& input) {
  const std::vector<std::string> lines = filled_lines(input);
  if (signature.is_class()) return find_calls_fault(signature, lines);
  if (lines.size() != signature.arguments.size()) {
    return fmt::format("it has {} for {}; write each argument as JSON on one line",
                       count_of(lines.size(), "line"),
                       count_of(signature.arguments.size(), "argument"));
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto& [name, type] = signature.arguments[i];
    const Json value = parse_json(lines[i]);
    if (value.is_discarded()) return describe_bad_json(name, lines[i]);
    if (const auto fault = find_type_fault(value, type)) return name + *fault;
  }
  return std::nullopt;
}

ValueType answer_type(const Signature& signature, const Fd& input) {
  if (!signature.is_class()) return signature.result();
  ValueType calls{TypeKind::kCalls};
  const std::vector<std::string> lines = filled_lines(input);
  for (const Json& name : lines.empty() ? Json::array() : parse_json(lines[0])) {
    const Signature* method =
        name.is_string() ? signature.find_method(name.get_ref<const std::string&>()) : nullptr;
    calls.parts.push_back(method != nullptr ? method->returns : signature.returns);
  }
  return calls;
}

}  // namespace judge::check
