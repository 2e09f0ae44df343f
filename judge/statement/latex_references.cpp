// The part of LatexConverter for captions, labels and what refers to them.

#include <algorithm>

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/wording.hpp"

namespace judge::statement::markup {
namespace {

constexpr std::string_view kAnchorPrefix = "ref-";

/// An id that needs no escape in an address.
std::string anchor_of(const TexTokens& label) {
  return std::string(kAnchorPrefix) + replace_all(percent_encode(text_of_tokens(label)), "%", "~");
}

}  // namespace

bool LatexConverter::convert_reference(std::string_view name, TexInput& input) {
  if (is_one_of(name, "caption captionof")) {
    const bool is_unnumbered = input.accept("*");
    const std::optional<Target> outer = float_;
    if (is_unnumbered) {
      float_ = Target();
    } else if (name == "captionof" || !float_) {
      const bool is_table = name == "captionof" && text_of_tokens(input.argument()) == "table";
      const std::string kind = is_table ? "Table" : "Figure";
      float_ = {kind, std::to_string(++counters_[kind])};
    }
    input.option();
    convert_caption(input.argument());
    float_ = outer;
  } else if (name == "label") {
    out_.add({"span", {{"id", add_label(input.argument())}}});
  } else if (is_one_of(name, "ref eqref autoref cref Cref")) {
    // Its label may come later, so resolve_references() gives it its text.
    flow_.span("a", {{"href", '#' + anchor_of(input.argument())}, {"command", std::string(name)}},
               [] {});
  } else {
    return false;
  }
  return true;
}

void LatexConverter::convert_float(const std::string& kind, TexInput& body) {
  const TexTokens tokens = body.rest();
  const auto captions = std::ranges::count_if(
      tokens, [](const TexToken& token) { return token.is_command("caption"); });
  const bool has_parts = source_of_tokens(tokens).find("{subfigure}") != std::string::npos;
  const std::optional<Target> outer = float_;
  // Its number is taken now, for a label that comes before the caption.
  if (captions == 1 || (captions > 1 && has_parts))
    float_ = target_ = {kind, std::to_string(++counters_[kind])};
  counters_["part"] = 0;
  flow_.block("div", {{"class", "centre"}}, [&] { convert(tokens); });
  float_ = outer;
}

void LatexConverter::convert_caption(const TexTokens& text) {
  target_ = float_.value_or(Target());
  flow_.line("p", {{"class", "caption"}}, [&] {
    if (!target_.kind.empty()) {
      flow_.put(fmt::format("{} {}: ", translated(target_.kind, language_), target_.number));
    } else if (!target_.number.empty()) {
      flow_.put(fmt::format("({}) ", target_.number));
      target_ = {"Figure", std::to_string(counters_["Figure"]) + target_.number};
    }
    convert(text);
  });
}

std::string LatexConverter::add_label(const TexTokens& name) {
  std::string anchor = anchor_of(name);
  labels_[anchor] = target_;
  return anchor;
}

void LatexConverter::resolve_references(Node& document) {
  for_each_node(document, [&](Node& node) {
    const auto command = node.attributes.extract("command");
    if (command.empty()) return;
    const std::string anchor = node.attribute("href").substr(1);
    const auto label = labels_.find(anchor);
    if (label == labels_.end() || label->second.number.empty()) {
      out_.attachments().note_omission(
          "nothing has the label " +
          quote(percent_decode(replace_all(anchor.substr(kAnchorPrefix.size()), "~", "%"))));
      node = Node::of_text("?");
      return;
    }
    std::string text = label->second.number;
    if (command.mapped() == "eqref") {
      text = '(' + text + ')';
    } else if (command.mapped() != "ref" && !label->second.kind.empty()) {
      text.insert(0, translated(label->second.kind, language_) + "\u00a0");
    }
    node.children = {Node::of_text(text)};
  });
}

}  // namespace judge::statement::markup
