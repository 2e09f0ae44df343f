#include "check/pasted.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "check/json_values.hpp"

namespace judge::check {
namespace {

struct PastedValue {
  std::string name;  // empty if it has none
  std::string json;
};

class PastedReader {
 public:
  explicit PastedReader(std::string_view text) : rest_(text) {}

  /// Nothing if a bracket or a string is not closed. `label` may come first, as in "Input:".
  std::optional<std::vector<PastedValue>> read(std::string_view label) {
    std::vector<PastedValue> values;
    skip_spaces();
    if (lower_case(rest_.substr(0, word_length())) == label && !is_before_equals_sign()) {
      rest_.remove_prefix(label.size());
      skip(":");
    }
    while (skip_spaces(), !rest_.empty()) {
      if (!values.empty() && (skip(",") || skip(";"))) continue;
      PastedValue& value = values.emplace_back();
      if (is_before_equals_sign()) {
        value.name = rest_.substr(0, word_length());
        rest_.remove_prefix(rest_.find('=') + 1);
      }
      if (!read_value(value.json)) return std::nullopt;
    }
    return values;
  }

 private:
  bool skip(std::string_view start) {
    const bool is_there = rest_.starts_with(start);
    if (is_there) rest_.remove_prefix(start.size());
    return is_there;
  }

  /// Web pages also have no-break and zero-width spaces.
  void skip_spaces() {
    while (!rest_.empty() &&
           (is_space(rest_[0]) ? skip(rest_.substr(0, 1)) : skip("\u00a0") || skip("\u200b"))) {
    }
  }

  [[nodiscard]] std::size_t word_length() const {
    const auto is_in_word = [](char byte) {
      return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '.' || byte == '-' ||
             byte == '+';
    };
    return std::ranges::find_if_not(rest_, is_in_word) - rest_.begin();
  }

  [[nodiscard]] bool is_before_equals_sign() const {
    PastedReader after(rest_.substr(word_length()));
    after.skip_spaces();
    return word_length() > 0 && after.skip("=");
  }

  bool read_value(std::string& json) {
    long depth = 0;
    do {
      skip_spaces();
      if (rest_.empty()) return false;
      const char first = rest_[0];
      if (const std::size_t length = word_length()) {
        // Two words must not become one: [1 2] is a fault, and not [12].
        if (!json.empty() && (is_letter(json.back()) || is_digit(json.back()))) return false;
        json += as_json_word(rest_.substr(0, length));
        rest_.remove_prefix(length);
      } else if (std::string_view("[]{},:").find(first) != std::string_view::npos) {
        depth += static_cast<long>(first == '[' || first == '{') -
                 static_cast<long>(first == ']' || first == '}');
        json += first;
        rest_.remove_prefix(1);
      } else if (!read_string(json)) {
        return false;
      }
    } while (depth > 0);
    return depth == 0;
  }

  static std::string_view as_json_word(std::string_view word) {
    if (word == "True" || word == "TRUE") return "true";
    if (word == "False" || word == "FALSE") return "false";
    return word == "None" ? "null" : word;
  }

  bool read_string(std::string& json) {
    using Quotes = std::pair<std::string_view, std::string_view>;
    constexpr std::array kQuotes{Quotes("\"", "\""), Quotes("'", "'"), Quotes("\u201c", "\u201d"),
                                 Quotes("\u2018", "\u2019")};
    const auto* quotes =
        std::ranges::find_if(kQuotes, [&](const Quotes& each) { return skip(each.first); });
    if (quotes == kQuotes.end()) return false;
    json += '"';
    while (!skip(quotes->second)) {
      if (rest_.empty() || rest_[0] == '\n') return false;
      if (skip("\\'")) {
        json += '\'';
        continue;
      }
      if (rest_[0] == '"') json += '\\';
      const std::string_view piece = rest_.substr(0, rest_[0] == '\\' ? 2 : 1);
      json += piece;
      rest_.remove_prefix(piece.size());
    }
    json += '"';
    return true;
  }

  std::string_view rest_;
};

bool is_json_lines(std::string_view text) {
  return std::ranges::all_of(split(text, '\n'), [](const std::string& line) {
    return trim(line).empty() || Json::accept(line);
  });
}

/// Statements sometimes name an argument otherwise than their code does, so unknown names are
/// taken by their place as long as the known ones are in theirs.
void order_by_name(const Signature& signature, std::vector<PastedValue>& values) {
  std::vector<std::string> names;
  names.reserve(signature.arguments.size());
  for (const Signature::Argument& argument : signature.arguments) names.push_back(argument.name);
  const auto place_of = [&](const PastedValue& value) -> std::size_t {
    return std::ranges::find(names, value.name) - names.begin();
  };
  const auto unknown = std::ranges::find(values, names.size(), place_of);
  if (unknown == values.end()) std::ranges::stable_sort(values, {}, place_of);
  bool fits = values.size() == names.size();
  for (std::size_t i = 0; i < values.size(); ++i)
    fits &= place_of(values[i]) == i || place_of(values[i]) == names.size();
  if (fits) return;
  if (unknown != values.end() && !unknown->name.empty()) {
    throw InputError(fmt::format("the input names {}, which is no argument; {}",
                                 quote(unknown->name), suggest(unknown->name, names)));
  }
  throw InputError(fmt::format("the input has {}; give each of these once: {}",
                               count_of(values.size(), "value"), join(names, ", ")));
}

}  // namespace

std::string input_from_statement(const Signature& signature, std::string_view text) {
  auto values = is_json_lines(text) ? std::nullopt : PastedReader(text).read("input");
  if (!values) return std::string(text);
  const auto is_named = [](const PastedValue& value) { return !value.name.empty(); };
  if (!signature.is_class() && std::ranges::any_of(*values, is_named))
    order_by_name(signature, *values);
  std::string lines;
  for (const PastedValue& value : *values) lines += value.json + '\n';
  return lines;
}

std::string answer_from_statement(const Signature& signature, std::string_view text) {
  const bool is_text = signature.result().is_text();
  if (is_text ? parse_json(text).is_string() : Json::accept(text)) return std::string(text);
  const auto values = PastedReader(text).read("output");
  if (values && values->size() == 1 && values->front().name.empty()) {
    const std::string& json = values->front().json;
    if (!is_text || json.starts_with('"')) return json + '\n';
  }
  if (!is_text || !is_utf8(text)) return std::string(text);
  if (text.ends_with('\n')) text.remove_suffix(1);
  return Json(text).dump() + '\n';
}

}  // namespace judge::check
