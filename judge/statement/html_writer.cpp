#include "statement/html_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"

namespace judge::statement::markup {
namespace {

constexpr std::size_t kMostFileNames = 1000;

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
  void_element(tag, attributes);
  open_.push_back(tag);
  return depth() - 1;
}

HtmlWriter::Depth HtmlWriter::open_link(const std::string& address) {
  if (std::ranges::find(open_, "a") != open_.end()) return depth();
  if (is_external(address))
    return open("a", {{"href", address}, {"rel", "noopener noreferrer"}, {"target", "_blank"}});
  const std::optional<fs::path> file = find(address, "");
  const std::optional<std::string> own = file ? attachments_.offer(*file) : std::nullopt;
  return own ? open("a", {{"class", "file"}, {"href", *own}}) : depth();
}

void HtmlWriter::close(Depth depth) {
  for (; open_.size() > depth; open_.pop_back()) append(fmt::format("</{}>", open_.back()));
}

bool HtmlWriter::is_innermost(std::string_view tag) const {
  return !open_.empty() && open_.back() == tag;
}

void HtmlWriter::text(std::string_view text) {
  append(escape_html(text));
}

void HtmlWriter::entity(std::string_view text) {
  const auto is_of_name = [](char byte) {
    return is_digit(byte) || byte == '#' || is_letter(byte);
  };
  if (text.size() > 2 && text.front() == '&' && text.back() == ';' &&
      std::ranges::all_of(text.substr(1, text.size() - 2), is_of_name)) {
    append(text);
  } else {
    this->text(text);
  }
}

void HtmlWriter::void_element(std::string_view tag, const Attributes& attributes) {
  append(fmt::format("<{}", tag));
  for (const auto& [name, value] : attributes)
    append(fmt::format(R"( {}="{}")", name, escape_html(value)));
  append(">");
}

void HtmlWriter::picture(const std::string& name, const std::string& description) {
  const std::optional<fs::path> file =
      is_external(name) ? std::nullopt : find(name, ".png .jpg .jpeg .svg .pdf");
  const std::optional<std::string> address = file ? attachments_.offer(*file) : std::nullopt;
  if (address && kind_of(*file) == FileKind::kPicture) {
    void_element("img",
                 {{"alt", description.empty() ? "A picture" : description}, {"src", *address}});
    return;
  }
  const Depth outside = address             ? open("a", {{"class", "file"}, {"href", *address}})
                        : is_external(name) ? open_link(name)
                                            : open("span", {{"class", "quiet"}});
  const std::string own_name = address ? file->filename().string() : name;
  text(fmt::format("[Picture: {}]", description.empty() ? own_name : description));
  close(outside);
}

std::string HtmlWriter::finish() {
  close(0);
  return std::move(html_);
}

void HtmlWriter::append(std::string_view html) {
  if (html_.size() + html.size() > kLargestHtml)
    throw InputError(fmt::format("it makes more than {} of HTML", format_size(kLargestHtml)));
  html_ += html;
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
