#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::statement {

/// A statement as a tree of HTML's elements, whichever markup it was written in.
struct Node {
  /// The tag of a character reference that we do not know the character of. Its text is "&name;".
  static constexpr auto kEntity = "&";
  /// Where the next sample goes, and where all others do. The latter holds a kSample for each one
  /// that the statement spells out, with two texts: its input and its output.
  static constexpr auto kNextSample = "next-sample";
  static constexpr auto kSamples = "samples";
  static constexpr auto kSample = "sample";

  std::string tag;  // empty for text
  std::map<std::string, std::string> attributes;
  std::vector<Node> children;
  std::string text;
  fs::path file;  // of a picture

  [[nodiscard]] static Node of_text(std::string text) { return {.text = std::move(text)}; }

  /// Empty if it has none.
  [[nodiscard]] std::string attribute(const std::string& name) const;
  [[nodiscard]] bool has_class(std::string_view name) const;
  [[nodiscard]] bool is_heading() const { return tag.size() == 2 && tag[0] == 'h' && tag != "hr"; }
  /// All the text in it.
  [[nodiscard]] std::string plain_text() const;
};

/// Calls `visit` for the node, and then for all that are in it.
void for_each_node(Node& node, const std::function<void(Node&)>& visit);

/// Of the node's children, without the places of samples.
[[nodiscard]] std::string inner_html(const Node& node);

/// Takes out the heading that the document starts with if it is its title, and returns its text.
std::string take_title(Node& document);

}  // namespace judge::statement
