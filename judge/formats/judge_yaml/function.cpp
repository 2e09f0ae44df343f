// Reads "function" and "class", and their tests where YAML itself holds the values.

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/judge_yaml/load.hpp"

namespace judge::formats {
namespace {

std::string read_identifier(const Yaml& node) {
  const std::string& name = node.text();
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_';
  };
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_allowed)) {
    node.fail(quote(name) +
              " is not an identifier; use letters, digits and _, with no digit first");
  }
  return name;
}

ValueType read_type(const Yaml& node) {
  const auto type = parse_value_type(node.text());
  if (type) return *type;
  if (node.text().starts_with("map<") && node.text().find(',') == std::string::npos)
    node.fail(R"(inside {…} YAML ends a value at a comma, so write "map<string,int>" with quotes)");
  node.fail(fmt::format(
      "unknown type {}; use int, long, double, bool, char, string, ListNode, TreeNode, T[] or "
      "map<K,V> with keys of int, long, char or string, up to {} levels deep",
      quote(node.text()), kDeepestType));
}

std::vector<Signature::Argument> read_arguments(const std::optional<Yaml>& map) {
  std::vector<Signature::Argument> arguments;
  if (!map || map->is_null()) return arguments;
  for (const auto& [name, type] : map->entries()) {
    arguments.push_back({read_identifier(name), read_type(type)});
    if (arguments.back().type.kind == TypeKind::kVoid) type.fail("an argument cannot be void");
  }
  return arguments;
}

std::size_t read_changes(const Yaml& node, const Signature& function) {
  if (function.returns.kind != TypeKind::kVoid)
    node.fail(R"(the answer is either what is returned or what is changed; write "returns: void")");
  std::vector<std::string> names;
  names.reserve(function.arguments.size());
  for (const Signature::Argument& argument : function.arguments) names.push_back(argument.name);
  const std::size_t index = node.choice("argument", names);
  if (const ValueType& type = function.arguments[index].type; type.is_scalar()) {
    node.fail(fmt::format("a function cannot change its caller's {}; {}", to_string(type),
                          type.is_text() ? "make it a char[]" : "return the new value"));
  }
  return index;
}

/// `type` is null where the calls decide it.
std::string yaml_as_json(const Yaml& node, const ValueType* type) {
  if (node.is_null()) return "null";
  if (node.is_scalar()) {
    const std::string& text = node.text();
    const bool is_literal = node.node().is_plain && (nlohmann::json::accept(text) ||
                                                     is_one_of(text, "True False None TRUE FALSE"));
    const bool is_text = type != nullptr && type->innermost().is_text();
    return is_literal && !is_text ? text
                                  : nlohmann::json(text).dump(
                                        -1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  std::vector<std::string> parts;
  if (node.is_list()) {
    for (const Yaml& item : node.items()) parts.push_back(yaml_as_json(item, type));
    return '[' + join(parts, ",") + ']';
  }
  const ValueType key_type{TypeKind::kString};
  for (const auto& [key, value] : node.entries())
    parts.push_back(yaml_as_json(key, &key_type) + ':' + yaml_as_json(value, type));
  return '{' + join(parts, ",") + '}';
}

}  // namespace

Signature read_function(const Yaml& node) {
  node.allow_keys("function", {"name", "arguments", "returns", "changes"});
  const auto name = node.find("name");
  Signature function{name ? read_identifier(*name) : "solution",
                     read_arguments(node.at("arguments")), read_type(node.at("returns"))};
  if (const auto changes = node.find("changes")) {
    function.changes = read_changes(*changes, function);
  } else if (function.returns.kind == TypeKind::kVoid) {
    node.at("returns").fail(R"(it gives no answer; name the argument that it "changes")");
  }
  return function;
}

Signature read_class(const Yaml& node) {
  node.allow_keys("class", {"name", "constructor", "methods"});
  Signature type{read_identifier(node.at("name")),
                 read_arguments(node.find("constructor")),
                 {TypeKind::kVoid}};
  const Yaml methods = node.at("methods");
  for (const auto& [name, keys] : methods.entries()) {
    if (name.text() == type.name)
      name.fail(R"(a method cannot have its class's name; put its arguments under "constructor")");
    Signature& method =
        type.methods.emplace_back(Signature{read_identifier(name), {}, {TypeKind::kVoid}});
    if (keys.is_null()) continue;
    keys.allow_keys("a method", {"arguments", "returns"});
    method.arguments = read_arguments(keys.find("arguments"));
    if (const auto returns = keys.find("returns")) method.returns = read_type(*returns);
  }
  if (type.methods.empty()) methods.fail("a class needs a method, such as get: {returns: int}");
  return type;
}

std::string read_function_input(const Yaml& node, const Signature& signature) {
  if (node.is_scalar() || node.is_null()) return node.text();
  const auto& arguments = signature.arguments;
  const bool is_one_value = !signature.is_class() && arguments.size() == 1 &&
                            (node.is_list() || (arguments[0].type.kind == TypeKind::kMap &&
                                                !node.find(arguments[0].name)));
  if (is_one_value) return yaml_as_json(node, &arguments[0].type);
  std::vector<std::string> lines;
  if (node.is_list()) {
    for (const Yaml& item : node.items()) {
      const bool is_typed = !signature.is_class() && lines.size() < arguments.size();
      lines.push_back(yaml_as_json(item, is_typed ? &arguments[lines.size()].type : nullptr));
    }
    return join(lines, "\n");
  }
  if (signature.is_class()) node.fail("write the calls and their arguments as two arrays");
  for (const auto& [name, type] : arguments) lines.push_back(name);
  node.allow_keys("the input", lines);
  for (std::size_t i = 0; i < lines.size(); ++i)
    lines[i] = yaml_as_json(node.at(arguments[i].name), &arguments[i].type);
  return join(lines, "\n");
}

std::string read_function_answer(const Yaml& node, const Signature& signature) {
  if (node.is_scalar()) return node.text();
  if (node.is_null() && signature.result().is_node()) return "[]";
  return yaml_as_json(node, signature.is_class() ? nullptr : &signature.result());
}

}  // namespace judge::formats
