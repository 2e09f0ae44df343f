// Builds Yaml trees from yaml-cpp's events. Its own trees allow duplicate keys, ignore merges and
// cannot be walked safely when aliases multiply.

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostDepth = 64;
constexpr std::size_t kMostNodes = 1'000'000;
constexpr Bytes kMostText = 256 * kMiB;
constexpr auto kTabMessage = "this line is indented with a tab, which YAML forbids; use spaces";

/// A node and its size with every alias expanded.
struct Subtree {
  std::shared_ptr<Yaml::Data> node;
  std::size_t nodes = 1;
  Bytes text = 0;
};

/// yaml-cpp writes the escapes \_ and \N as their one byte of Latin-1.
std::string with_escapes_as_utf8(std::string_view value) {
  std::string text;
  while (!value.empty()) {
    const auto character = first_character(value);
    if (!character) text += '\xc2';
    const std::size_t length = character ? character->length : 1;
    text += value.substr(0, length);
    value.remove_prefix(length);
  }
  return text;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& text, const std::string& file_name)
      : lines_(split(text, '\n')), file_(std::make_shared<const std::string>(file_name)) {}

  /// The document just parsed.
  Yaml take_root() { return Yaml(root_ ? std::move(root_) : make_node(Yaml::Kind::kNull, {})); }

  [[noreturn]] void fail_syntax(const YAML::Mark& mark, const std::string& reason) const {
    const Yaml where(make_node(Yaml::Kind::kNull, mark));
    const std::size_t line = where.node().line - 1;
    reject_pasted_text(line);
    reject_tab(line);
    if (line > 0) reject_tab(line - 1);
    const std::string_view rest = line_from(mark);
    if (rest.starts_with(',')) where.fail("this comma separates nothing; remove it");
    if (rest.starts_with('*')) {
      where.fail("* starts an alias, and this one names no anchor; put quotes around a pattern");
    }
    if (reason.find("flow") != std::string::npos) {
      where.fail(
          "a { or [ is not closed as YAML expects; close it, and inside it put quotes around "
          "any value that holds brackets, such as \"int[]\" or \"gen {seed}\"");
    }
    where.fail(
        fmt::format("this is not valid YAML ({}); check the indentation, brackets and "
                    "quotes here and just above",
                    reason));
  }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = mark; }
  void OnDocumentEnd() override {}
  [[nodiscard]] const YAML::Mark& document_start() const { return document_start_; }
  [[nodiscard]] bool starts_with_comma() const {
    return line_from(document_start_).starts_with(',');
  }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({make_node(Yaml::Kind::kNull, mark)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      Yaml(make_node(Yaml::Kind::kNull, mark)).fail("this alias stands inside what it names");
    }
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const auto node = make_node(Yaml::Kind::kScalar, mark);
    node->text = is_utf8(value) ? value : with_escapes_as_utf8(value);
    node->is_plain = tag == "?";
    reject_open_quote(mark);
    add({node, 1, value.size()}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Yaml::Kind::kList, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Yaml::Kind::kMap, mark, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Subtree tree;
    YAML::anchor_t anchor;
    std::shared_ptr<Yaml::Data> key;  // that waits for its value
    std::map<std::string, int> key_lines;
    std::vector<Yaml> merged;
  };

  [[nodiscard]] std::shared_ptr<Yaml::Data> make_node(Yaml::Kind kind,
                                                      const YAML::Mark& mark) const {
    return std::make_shared<Yaml::Data>(
        Yaml::Data{kind, file_, std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1});
  }

  [[nodiscard]] std::string_view line_from(const YAML::Mark& mark) const {
    if (static_cast<std::size_t>(mark.line) >= lines_.size()) return {};
    const std::string_view line = lines_[mark.line];
    return line.substr(std::min<std::size_t>(mark.column, line.size()));
  }

  /// What comes along from a web page or a chat. Only a file that has failed is searched for it.
  void reject_pasted_text(std::size_t failed_line) const {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::string& text = lines_[line];
      if (text.starts_with("```") || text.starts_with("~~~")) {
        throw InputError(
            fmt::format("{}:{}:1: this is a Markdown code fence; remove it and its "
                        "twin, and keep what is between them",
                        *file_, line + 1));
      }
      const bool is_near = line <= failed_line && line + 2 >= failed_line;
      if (const auto space = is_near ? find_odd_space(text) : std::nullopt) {
        throw InputError(
            fmt::format("{}:{}:{}: {}", *file_, line + 1, space->offset + 1, space->advice));
      }
    }
  }

  void reject_tab(std::size_t line) const {
    if (line >= lines_.size()) return;
    const std::size_t column = lines_[line].find_first_not_of(' ');
    if (column == std::string::npos || lines_[line][column] != '\t') return;
    if (trim(lines_[line]).empty()) return;
    throw InputError(fmt::format("{}:{}:{}: {}", *file_, line + 1, column + 1, kTabMessage));
  }

  /// yaml-cpp lets the end of the file close a quote, which would turn later keys into data.
  void reject_open_quote(const YAML::Mark& mark) const {
    std::string_view rest = line_from(mark);
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
    const char mark_of_quote = rest[0];
    rest.remove_prefix(1);
    for (std::size_t line = mark.line; line < lines_.size();) {
      for (std::size_t i = 0; i < rest.size(); ++i) {
        const bool escaped = mark_of_quote == '"' ? rest[i] == '\\' : rest.substr(i, 2) == "''";
        if (!escaped && rest[i] == mark_of_quote) return;
        if (escaped) ++i;
      }
      if (++line < lines_.size()) rest = lines_[line];
    }
    Yaml(make_node(Yaml::Kind::kNull, mark)).fail("this quote is never closed; close it");
  }

  void open(Yaml::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({{make_node(kind, mark)}, anchor});
    if (open_.size() > kMostDepth) {
      Yaml(open_.back().tree.node).fail(fmt::format("nested deeper than {} levels", kMostDepth));
    }
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (const Yaml& map : done.merged) {
      for (const Yaml::Entry& entry : map.entries()) {
        if (done.key_lines.emplace(entry.key.text(), 0).second) {
          done.tree.node->entries.push_back(entry);
        }
      }
    }
    add(done.tree, done.anchor);
  }

  void add(const Subtree& child, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = child;
    if (open_.empty()) {
      root_ = child.node;
      return;
    }
    Open& parent = open_.back();
    parent.tree.nodes += child.nodes;
    parent.tree.text += child.text;
    if (parent.tree.nodes > kMostNodes || parent.tree.text > kMostText) {
      Yaml(parent.tree.node)
          .fail(fmt::format("with its aliases expanded, this is more than {} values or {}",
                            kMostNodes, format_size(kMostText)));
    }
    if (parent.tree.node->kind == Yaml::Kind::kList) {
      parent.tree.node->items.emplace_back(child.node);
    } else if (parent.key) {
      add_value(parent, child.node);
    } else {
      add_key(parent, child.node);
    }
  }

  void add_key(Open& map, const std::shared_ptr<Yaml::Data>& key) const {
    if (key->kind == Yaml::Kind::kNull) key->kind = Yaml::Kind::kScalar;  // ~ is an empty name
    if (key->kind != Yaml::Kind::kScalar) {
      reject_tab(key->line - 1);
      Yaml(key).fail("a key must be plain text; put quotes around text that holds { or [");
    }
    const auto [earlier, is_new] = map.key_lines.emplace(key->text, key->line);
    if (!is_new && key->text != "<<") {
      Yaml(key).fail(fmt::format("duplicate key {}, first given on line {}; remove one",
                                 quote(key->text), earlier->second));
    }
    map.key = key;
  }

  static void add_value(Open& map, const std::shared_ptr<Yaml::Data>& value) {
    const std::shared_ptr<Yaml::Data> key = std::move(map.key);
    if (value->key.empty()) value->key = key->text;
    if (value->kind == Yaml::Kind::kNull) {
      // An absent value is marked at whatever follows it.
      value->line = key->line;
      value->column = key->column;
    }
    if (key->text == "<<") {
      for (const Yaml& item : Yaml(value).items()) map.merged.push_back(item);
    } else {
      map.tree.node->entries.push_back({Yaml(key), Yaml(value)});
    }
  }

  std::vector<std::string> lines_;
  std::shared_ptr<const std::string> file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  std::shared_ptr<Yaml::Data> root_;
  YAML::Mark document_start_;
};

}  // namespace

Yaml parse_yaml(const std::string& text, const std::string& file_name) {
  if (text.find('\0') != std::string::npos) {
    throw InputError(file_name + ":1:1: this is not a text file; save it as UTF-8");
  }
  TreeBuilder builder(text, file_name);
  std::istringstream stream(text);
  try {
    YAML::Parser parser(stream);
    const auto next_document = [&] {
      // On a lone comma yaml-cpp reports empty documents for ever.
      if (parser.HandleNextDocument(builder) && builder.starts_with_comma()) {
        builder.fail_syntax(builder.document_start(), "a stray comma");
      }
      return builder.take_root();
    };
    Yaml root = next_document();
    if (!next_document().is_null()) {
      builder.fail_syntax(builder.document_start(), "a second document starts here");
    }
    return root;
  } catch (const YAML::Exception& error) {
    builder.fail_syntax(error.mark, error.msg);
  }
}

Yaml load_yaml(const fs::path& file) {
  return parse_yaml(read_text_file(file, 16 * kMiB), file.string());
}

}  // namespace judge
