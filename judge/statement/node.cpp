#include "statement/node.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "statement/wording.hpp"

namespace judge::statement {
namespace {

void append_html(const Node& node, std::string& html) {
  if (node.tag == Node::kNextSample || node.tag == Node::kSamples) return;
  if (node.tag.empty() || node.tag == Node::kEntity) {
    html += node.tag.empty() ? escape_html(node.text) : node.text;
    return;
  }
  if (node.tag == "img" && !node.attributes.contains("src")) {
    html += fmt::format(R"(<span class="quiet">[Picture: {}]</span>)",
                        escape_html(node.file.filename().string()));
    return;
  }
  html += '<' + node.tag;
  for (const auto& [name, value] : node.attributes)
    html += fmt::format(R"( {}="{}")", name, escape_html(value));
  html += '>';
  for (const Node& child : node.children) append_html(child, html);
  if (!is_one_of(node.tag, "br hr img")) html += fmt::format("</{}>", node.tag);
}

}  // namespace

std::string Node::attribute(const std::string& name) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? "" : found->second;
}

bool Node::has_class(std::string_view name) const {
  return is_one_of(name, attribute("class"));
}

std::string Node::plain_text() const {
  std::string all = tag == "br" ? "\n" : text;
  for (const Node& child : children) all += child.plain_text();
  return all;
}

void for_each_node(Node& node, const std::function<void(Node&)>& visit) {
  visit(node);
  for (Node& child : node.children) for_each_node(child, visit);
}

std::string inner_html(const Node& node) {
  std::string html;
  for (const Node& child : node.children) append_html(child, html);
  return html;
}

std::string take_title(Node& document) {
  std::vector<Node>& blocks = document.children;
  // A picture may come before it.
  const auto first = std::ranges::find_if(blocks, [](const Node& block) {
    return block.is_heading() || (block.tag == "p" && !trim(block.plain_text()).empty());
  });
  if (first == blocks.end() || first->tag != "h1" || section_of(*first) != Section::kOther)
    return "";
  std::string title = on_one_line(first->plain_text());
  blocks.erase(first);
  return title;
}

}  // namespace judge::statement
