#include "formats/yaml_writer.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kLongestOnOneLine = 90;

/// Other readers would take these for numbers or flags.
bool needs_quotes(const std::string& text) {
  const std::string lower = lower_case(text);
  return parse_number(text) || is_one_of(lower, "true false yes no on off");
}

void emit(YAML::Emitter& out, const Document& value, int depth) {
  if (depth > 1 && value.is_structured() &&
      value.dump(-1, ' ', false, Document::error_handler_t::replace).size() <= kLongestOnOneLine)
    out << YAML::Flow;
  if (value.is_object()) {
    out << YAML::BeginMap;
    for (const auto& item : value.items())
      emit(out << YAML::Key << item.key() << YAML::Value, item.value(), depth + 1);
    out << YAML::EndMap;
  } else if (value.is_array()) {
    out << YAML::BeginSeq;
    for (const Document& item : value) emit(out, item, depth + 1);
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    if (needs_quotes(value)) out << YAML::DoubleQuoted;
    out << value.get<std::string>();
  } else {
    out << (value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump());
  }
}

}  // namespace

std::string to_yaml(const Document& document) {
  YAML::Emitter out;
  emit(out, document, 0);
  return std::string(out.c_str()) + '\n';
}

Document to_document(const Yaml& node, nlohmann::json (*read_scalar)(const Yaml&)) {
  if (node.is_scalar()) return read_scalar ? Document(read_scalar(node)) : Document(node.text());
  if (node.is_null() && read_scalar) return nullptr;
  Document document = node.is_map() ? Document::object() : Document::array();
  if (node.is_map()) {
    for (const auto& [key, value] : node.entries())
      document[key.text()] = to_document(value, read_scalar);
  } else {
    for (const Yaml& item : node.items()) document.push_back(to_document(item, read_scalar));
  }
  return document;
}

}  // namespace judge::formats
