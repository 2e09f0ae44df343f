#include "formats/yaml_edit.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

struct Insertion {
  std::size_t offset;  // in the decoded text; after an ASCII character, or at the end
  std::string text;
};

std::string in_quotes(const std::string& value) {
  const bool is_plain = !value.empty() && value[0] >= 'a' && value[0] <= 'z' &&
                        std::ranges::all_of(value, [](char symbol) {
                          return (symbol >= 'a' && symbol <= 'z') || is_digit(symbol) ||
                                 symbol == '-' || symbol == '/' || symbol == '.';
                        });
  if (is_plain) return value;
  return '"' + substitute(value, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}}) + '"';
}

std::string flow_map(const YamlFields& fields) {
  std::vector<std::string> entries;
  for (const auto& [key, value] : fields) entries.push_back(key + ": " + in_quotes(value));
  return '{' + join(entries, ", ") + '}';
}

std::string block_item(const YamlFields& fields, std::size_t indent) {
  std::string text;
  for (const auto& [key, value] : fields) {
    text += fmt::format("{:{}}{} {}: ", "", indent, text.empty() ? '-' : ' ', key);
    std::vector<std::string> lines = split(value, '\n');
    lines.pop_back();
    const bool is_literal =
        value.ends_with('\n') && std::ranges::all_of(lines, [](const std::string& line) {
          return !line.empty() && trim(line) == line;
        });
    text += is_literal ? "|\n" : in_quotes(value) + '\n';
    if (!is_literal) continue;
    for (const std::string& line : lines) text += fmt::format("{:{}}{}\n", "", indent + 4, line);
  }
  return text;
}

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// Past the key's colon, and any comments and anchor.
std::size_t start_of_value(std::string_view text, const Yaml& key) {
  std::size_t at = 0;
  for (int line = 1; line < key.node().line; ++line) at = end_of_line(text, at) + 1;
  at = std::min(text.find(':', at + key.node().column - 1), text.size()) + 1;
  while (at < text.size() && (is_space(text[at]) || text[at] == '#' || text[at] == '&')) {
    if (text[at] == '#') at = end_of_line(text, at);
    at = at < text.size() && text[at] == '&' ? text.find_first_of(" \n", at) : at + 1;
  }
  return std::min(at, text.size());
}

/// What is added to a list or a map, in either style.
struct Addition {
  std::string flow;
  std::function<std::string(std::size_t indent)> block;
};

/// `first` is where the first item of a list, or the first key of a map, starts.
Insertion after_block(std::string_view text, std::size_t first, const Addition& addition) {
  const std::size_t indent = first - (text.rfind('\n', first) + 1);
  std::size_t end = end_of_line(text, first);
  for (std::size_t at = end + 1; at < text.size(); at = end_of_line(text, at) + 1) {
    const std::string_view line = text.substr(at, end_of_line(text, at) - at);
    const std::size_t depth = line.find_first_not_of(" \t");
    // A deeper line that looks like a comment may be a row of a grid.
    if (depth == std::string_view::npos || (depth <= indent && line[depth] == '#')) continue;
    const bool is_item = line[depth] == '-' && (depth + 1 == line.size() || line[depth + 1] == ' ');
    if (depth < indent || (depth == indent && text[first] == '-' && !is_item)) break;
    end = at + line.size();
  }
  if (end == text.size()) return {end, '\n' + addition.block(indent)};
  return {end + 1, addition.block(indent)};
}

std::size_t end_of_quotes(std::string_view text, std::size_t at) {
  const char mark = text[at];
  for (++at; at < text.size(); ++at) {
    const bool is_escape = mark == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
    if (is_escape) {
      ++at;
    } else if (text[at] == mark) {
      break;
    }
  }
  return std::min(at, text.size() - 1);
}

/// The places of the bracket that closes the one at `open`, and of the last thing before it.
std::pair<std::size_t, std::size_t> end_of_flow(std::string_view text, std::size_t open) {
  std::size_t last = open;
  int depth = 1;
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    const char symbol = text[at];
    if (symbol == '#' && is_space(text[at - 1])) {
      at = end_of_line(text, at);
      continue;
    }
    const bool starts_value = std::string_view("[{,:").find(text[last]) != std::string_view::npos;
    if ((symbol == '"' || symbol == '\'') && starts_value) at = end_of_quotes(text, at);
    if (symbol == '[' || symbol == '{') ++depth;
    if ((symbol == ']' || symbol == '}') && --depth == 0) return {at, last};
    if (!is_space(symbol)) last = at;
  }
  return {last, last};
}

/// Before the bracket that closes the one at `open`.
Insertion after_flow(std::string_view text, std::size_t open, const Addition& addition) {
  const std::size_t last = end_of_flow(text, open).second;
  return {last + 1, (last == open ? "" : text[last] == ',' ? " " : ", ") + addition.flow};
}

/// The later ones first.
std::vector<Insertion> insertions_for(std::string_view text, const Yaml& key,
                                      const Addition& addition) {
  const std::size_t start = start_of_value(text, key);
  const std::string_view value = text.substr(start);
  if (value.starts_with('-')) return {after_block(text, start, addition)};
  if (value.starts_with('[')) return {after_flow(text, start, addition)};
  if (!value.starts_with('{'))
    key.fail("a test can be added only to a list that is written out here; start each with \"- \"");
  return {{end_of_flow(text, start).first + 1, ", " + addition.flow + ']'}, {start, "["}};
}

/// How a file encodes ASCII text and line ends.
class FileEncoding {
 public:
  explicit FileEncoding(const std::string& bytes)
      : width_(has_utf16_bom(bytes) ? 2 : 1), is_big_endian_(bytes.starts_with("\xfe\xff")) {
    if (bytes.find(encode("\r\n")) != std::string::npos) {
      line_end_ = "\r\n";
    } else if (bytes.find('\n') == std::string::npos && bytes.find('\r') != std::string::npos) {
      line_end_ = "\r";
    }
  }

  [[nodiscard]] std::string encode(std::string_view text) const {
    std::string bytes;
    for (const char symbol : replace_all(text, "\n", line_end_)) {
      if (width_ == 2 && is_big_endian_) bytes += '\0';
      bytes += symbol;
      if (width_ == 2 && !is_big_endian_) bytes += '\0';
    }
    return bytes;
  }

  /// Where the decoded text `before` ends in the bytes, found by counting its last character.
  [[nodiscard]] std::size_t locate(const std::string& bytes, std::string_view before) const {
    const std::string mark = encode(before.substr(before.size() - 1));
    const std::string_view unit = std::string_view(mark).substr(mark.size() - width_);
    std::size_t at = 0;
    for (auto left = std::ranges::count(before, before.back()); left > 0 && at < bytes.size();
         at += width_) {
      if (bytes.compare(at, width_, unit) == 0) --left;
    }
    return at;
  }

 private:
  std::size_t width_;
  bool is_big_endian_;
  std::string line_end_ = "\n";
};

std::string with_insertions(const std::string& bytes, const std::string& text,
                            const std::vector<Insertion>& insertions) {
  const FileEncoding encoding(bytes);
  std::string edited = bytes;
  for (const Insertion& insertion : insertions) {
    const std::size_t at = insertion.offset == text.size()
                               ? bytes.size()
                               : encoding.locate(bytes, text.substr(0, insertion.offset));
    edited.insert(at, encoding.encode(insertion.text));
  }
  return edited;
}

}  // namespace

std::string append_to_list(const std::string& bytes, const Yaml& key, const YamlFields& fields) {
  const std::string text = decode(bytes).text;
  const Addition item{flow_map(fields),
                      [&](std::size_t indent) { return block_item(fields, indent); }};
  return with_insertions(bytes, text, insertions_for(text, key, item));
}

std::string append_named(const std::string& bytes, const Yaml::Entry& owner,
                         const std::string& name, const YamlFields& fields) {
  const std::string text = decode(bytes).text;
  const std::string entry = name + ": " + flow_map(fields);
  const bool is_list = owner.value.is_list();
  const Addition addition{is_list ? '{' + entry + '}' : entry, [&](std::size_t indent) {
                            return fmt::format("{:{}}{}{}\n", "", indent, is_list ? "- " : "",
                                               entry);
                          }};
  if (is_list) return with_insertions(bytes, text, insertions_for(text, owner.key, addition));
  const std::size_t start = start_of_value(text, owner.key);
  if (!owner.value.is_map() || text[start] == '*')
    owner.key.fail("a test can be added only where the others are written out");
  return with_insertions(bytes, text,
                         {text[start] == '{' ? after_flow(text, start, addition)
                                             : after_block(text, start, addition)});
}

}  // namespace judge::formats
