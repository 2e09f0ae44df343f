#include "statement/html_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"

namespace judge::statement::markup {
namespace {

constexpr std::size_t kMostFileNames = 1000;
/// Figures that some LaTeX takes, and that we cannot show.
constexpr auto kPrintOnly = ".eps .ps .mps .1 .2 .3 .4 .5 .6 .7 .8 .9 .bmp .tif .tiff";

bool is_external(const std::string& address) {
  const std::string start = lower_case(address.substr(0, 8));
  return start.starts_with("https://") || start.starts_with("http://") ||
         start.starts_with("mailto:");
}

}  // namespace

void check_nesting(std::size_t depth) {
  if (depth > kDeepestNesting)
    throw InputError(fmt::format("it is nested more than {} deep", kDeepestNesting));
}

HtmlWriter::Depth HtmlWriter::open(std::string_view tag, const Attributes& attributes) {
  check_nesting(depth() + 1);
  count_bytes(2 * tag.size() + 5);
  for (const auto& [name, value] : attributes) count_bytes(name.size() + value.size() + 4);
  open_.push_back({std::string(tag), attributes});
  return depth() - 1;
}

HtmlWriter::Depth HtmlWriter::open_link(const std::string& address) {
  if (std::ranges::find(open_, "a", &Node::tag) != open_.end()) return depth();
  if (is_external(address))
    return open("a", {{"href", address}, {"rel", "noopener noreferrer"}, {"target", "_blank"}});
  const std::optional<fs::path> file = find(address, "");
  const std::optional<std::string> own = file ? attachments_.offer(*file) : std::nullopt;
  return own ? open("a", {{"class", "file"}, {"href", *own}}) : depth();
}

void HtmlWriter::close(Depth depth) {
  for (; open_.size() > depth + 1; open_.pop_back())
    open_[open_.size() - 2].children.push_back(std::move(open_.back()));
}

bool HtmlWriter::is_innermost(std::string_view tag) const {
  return open_.back().tag == tag;
}

void HtmlWriter::text(std::string_view text) {
  count_bytes(text.size());
  std::vector<Node>& siblings = open_.back().children;
  if (siblings.empty() || !siblings.back().tag.empty()) siblings.emplace_back();
  siblings.back().text += text;
}

void HtmlWriter::entity(std::string_view text) {
  const auto is_of_name = [](char byte) {
    return is_digit(byte) || byte == '#' || is_letter(byte);
  };
  if (text.size() > 2 && text.front() == '&' && text.back() == ';' &&
      std::ranges::all_of(text.substr(1, text.size() - 2), is_of_name)) {
    if (const auto character = character_of_entity(text.substr(1, text.size() - 2)))
      return this->text(*character);
    attachments_.note_omission(quote(text) +
                               " is known only to browsers; write the character itself");
    add({.tag = Node::kEntity, .text = std::string(text)});
  } else {
    this->text(text);
  }
}

void HtmlWriter::void_element(std::string_view tag, const Attributes& attributes) {
  close(open(tag, attributes));
}

void HtmlWriter::picture(const std::string& name, const std::string& description, Attributes size) {
  const std::optional<fs::path> file =
      is_external(name) ? std::nullopt : find(name, kPictureExtensions);
  if (file) attachments_.note_use(*file);
  if (const auto shown = file ? attachments_.as_picture(*file) : std::nullopt) {
    size["alt"] = description.empty() ? "A picture" : description;
    if (const auto address = attachments_.offer(*shown)) size["src"] = *address;
    void_element("img", size);
    open_.back().children.back().file = *shown;
    return;
  }
  if (file || is_external(name)) {
    attachments_.note_omission(
        fmt::format("the figure {} is only a link; {}", quote(name),
                    file ? "save it as a PNG, JPEG or SVG" : "put its file beside the statement"));
  } else if (const auto other = attachments_.find(name, kPrintOnly);
             other && is_one_of(lower_case(other->extension().string()), kPrintOnly)) {
    attachments_.note_use(*other);
    attachments_.note_omission(
        fmt::format("the figure {} is left out; save it as a PNG, JPEG, SVG or PDF", quote(name)));
  } else if (attachments_.find(fs::path(name).replace_extension(".asy"))) {
    attachments_.note_omission(
        fmt::format("the figure {} is left out; build it with Asymptote first", quote(name)));
  } else {
    attachments_.note_missing(name);
  }
  const std::optional<std::string> address = file ? attachments_.offer(*file) : std::nullopt;
  const Depth outside = address             ? open("a", {{"class", "file"}, {"href", *address}})
                        : is_external(name) ? open_link(name)
                                            : open("span", {{"class", "quiet"}});
  const std::string own_name = address ? file->filename().string() : name;
  text(fmt::format("[Picture: {}]", description.empty() ? own_name : description));
  close(outside);
}

Node* HtmlWriter::last_picture() {
  std::vector<Node>& siblings = open_.back().children;
  return !siblings.empty() && siblings.back().tag == "img" ? &siblings.back() : nullptr;
}

void HtmlWriter::add(Node node) {
  count_bytes(node.tag.size() + node.plain_text().size());
  open_.back().children.push_back(std::move(node));
}

Node HtmlWriter::finish() {
  close(0);
  return std::move(open_[0]);
}

void HtmlWriter::count_bytes(std::size_t size) {
  size_ += size;
  if (size_ > kLargestHtml)
    throw InputError(fmt::format("it makes more than {} of HTML", format_size(kLargestHtml)));
}

std::optional<fs::path> HtmlWriter::find(const std::string& name, std::string_view extensions) {
  if (++searches_ > kMostFileNames)
    throw InputError(fmt::format("it names more than {} files", kMostFileNames));
  for (const std::string& spelling : {name, percent_decode(name)}) {
    std::optional<fs::path> file = attachments_.find(spelling, extensions);
    if (file && (kind_of(*file) == FileKind::kPicture || kind_of(*file) == FileKind::kDownload))
      return file;
  }
  return std::nullopt;
}

}  // namespace judge::statement::markup
