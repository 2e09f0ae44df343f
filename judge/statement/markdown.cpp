#include "statement/markdown.hpp"

#include <md4c.h>

#include <array>
#include <exception>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "statement/latex.hpp"
#include "statement/picture_size.hpp"

namespace judge::statement::markup {
namespace {

std::string text_of_attribute(const MD_ATTRIBUTE& attribute) {
  return replace_all({attribute.text, attribute.size}, "&amp;", "&");
}

/// What lies between the signs in "from $5 to $10".
bool is_between_prices(std::string_view text) {
  return !text.empty() && is_digit(text.front()) && is_space(text.back()) &&
         text.find_first_of("\\^_=<>+") == std::string_view::npos &&
         text.find_first_not_of("0123456789 ") != std::string_view::npos;
}

class MarkdownEvents {
 public:
  MarkdownEvents(HtmlWriter& out, bool has_maths_in_code)
      : out_(out), latex_(out), has_maths_in_code_(has_maths_in_code) {}

  void read(std::string_view markdown) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS |
                   MD_FLAG_PERMISSIVEURLAUTOLINKS | MD_FLAG_NOHTMLBLOCKS;
    parser.enter_block = relay<&MarkdownEvents::enter_block, MD_BLOCKTYPE, void*>;
    parser.leave_block = relay<&MarkdownEvents::leave_block, MD_BLOCKTYPE, void*>;
    parser.enter_span = relay<&MarkdownEvents::enter_span, MD_SPANTYPE, void*>;
    parser.leave_span = relay<&MarkdownEvents::leave_span, MD_SPANTYPE, void*>;
    parser.text = relay<&MarkdownEvents::add_text, MD_TEXTTYPE, const char*, MD_SIZE>;
    const int status =
        md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, this);
    if (failure_) std::rethrow_exception(failure_);
    if (status != 0) throw InputError("its Markdown cannot be read");
  }

 private:
  /// No exception may pass through md4c.
  template <auto Method, typename... Arguments>
  static int relay(Arguments... arguments, void* self) {
    auto& events = *static_cast<MarkdownEvents*>(self);
    try {
      if (!events.failure_) (events.*Method)(arguments...);
    } catch (...) {
      events.failure_ = std::current_exception();
    }
    return events.failure_ ? -1 : 0;
  }

  void enter_block(MD_BLOCKTYPE type, void* detail) {
    static const std::map<MD_BLOCKTYPE, std::string_view> tags{
        {MD_BLOCK_QUOTE, "blockquote"}, {MD_BLOCK_UL, "ul"},       {MD_BLOCK_LI, "li"},
        {MD_BLOCK_CODE, "pre"},         {MD_BLOCK_P, "p"},         {MD_BLOCK_TABLE, "table"},
        {MD_BLOCK_THEAD, "thead"},      {MD_BLOCK_TBODY, "tbody"}, {MD_BLOCK_TR, "tr"}};
    starts_.push_back(out_.depth());
    if (tags.contains(type)) out_.open(tags.at(type));
    if (type == MD_BLOCK_CODE) out_.open("code");
    if (type == MD_BLOCK_HR) out_.void_element("hr");
    if (type == MD_BLOCK_H) {
      constexpr std::array kHeadings{"h1", "h2", "h3", "h4", "h5", "h6"};
      out_.open(kHeadings.at(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level - 1));
    }
    if (type == MD_BLOCK_OL)
      out_.open("ol", {{"start", std::to_string(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start)}});
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      const MD_ALIGN side = static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align;
      HtmlWriter::Attributes attributes;
      if (side == MD_ALIGN_CENTER) attributes["class"] = "centre";
      if (side == MD_ALIGN_RIGHT) attributes["class"] = "right";
      out_.open(type == MD_BLOCK_TH ? "th" : "td", attributes);
    }
  }

  void leave_block(MD_BLOCKTYPE type, void* /*detail*/) {
    if (type == MD_BLOCK_CODE) write_code(std::exchange(held_, {}));
    leave();
  }

  void enter_span(MD_SPANTYPE type, void* detail) {
    starts_.push_back(out_.depth());
    if (type == MD_SPAN_IMG) ++pictures_;
    if (pictures_ > 0) return;
    if (type == MD_SPAN_EM) out_.open("i");
    if (type == MD_SPAN_STRONG) out_.open("b");
    if (type == MD_SPAN_DEL) out_.open("del");
    if (type == MD_SPAN_CODE) out_.open("code");
    if (type == MD_SPAN_A)
      out_.open_link(text_of_attribute(static_cast<MD_SPAN_A_DETAIL*>(detail)->href));
  }

  void leave_span(MD_SPANTYPE type, void* detail) {
    if (type == MD_SPAN_IMG) --pictures_;
    const std::string held = pictures_ == 0 ? std::exchange(held_, {}) : "";
    if (pictures_ == 0 && type == MD_SPAN_IMG) {
      out_.picture(text_of_attribute(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src), held);
    } else if (type == MD_SPAN_CODE) {
      write_code(held);
    } else if (type == MD_SPAN_LATEXMATH && is_between_prices(held)) {
      out_.text("$" + held + "$");
    } else if (!held.empty()) {
      latex_.write_formula(held, type == MD_SPAN_LATEXMATH_DISPLAY);
    }
    leave();
  }

  void leave() {
    if (starts_.empty()) return;
    out_.close(starts_.back());
    starts_.pop_back();
  }

  void add_text(MD_TEXTTYPE type, const char* start, MD_SIZE size) {
    const std::string_view text(start, size);
    if (pictures_ > 0 || type == MD_TEXT_CODE || type == MD_TEXT_LATEXMATH) {
      held_ += text;
    } else if (type == MD_TEXT_BR) {
      out_.void_element("br");
    } else if (type == MD_TEXT_ENTITY) {
      out_.entity(text);
    } else if (type == MD_TEXT_HTML) {
      write_tag(text);
    } else if (type != MD_TEXT_NULLCHAR) {
      write_text(text);
    }
  }

  void write_text(std::string_view text) {
    // As in pandoc: ![](a.png){width=50%}
    if (Node* picture = out_.last_picture(); picture != nullptr && text.starts_with('{')) {
      const std::size_t end = text.find('}');
      auto size = size_attributes(read_settings(text.substr(1, end - 1)));
      if (end != std::string_view::npos && !size.empty()) {
        picture->attributes.merge(size);
        text.remove_prefix(end + 1);
      }
    }
    for (std::size_t at = text.find("{{"); at != std::string_view::npos; at = text.find("{{")) {
      const bool is_next = text.substr(at).starts_with("{{nextsample}}");
      const bool is_place = is_next || text.substr(at).starts_with("{{remainingsamples}}");
      if (at > 0 || !is_place) out_.text(text.substr(0, is_place ? at : at + 1));
      if (is_place) out_.add({is_next ? Node::kNextSample : Node::kSamples});
      text.remove_prefix(is_place ? text.find("}}", at) + 2 : at + 1);
    }
    if (!text.empty()) out_.text(text);
  }

  void write_tag(std::string_view text) {
    const std::string tag = replace_all(lower_case(text), " ", "");
    if (is_one_of(tag, "<br> <br/>")) {
      out_.void_element("br");
    } else if (auto settings = read_settings(text.substr(0, text.find_last_not_of("/> ") + 1));
               lower_case(text).starts_with("<img ") && fs::path(settings["src"]).has_extension()) {
      out_.picture(settings["src"], settings["alt"], size_attributes(settings));
    } else if (is_one_of(tag, "<sub> <sup>")) {
      out_.open(tag == "<sub>" ? "sub" : "sup");
    } else if (is_one_of(tag, "</sub> </sup>") && out_.is_innermost(tag.substr(2, 3))) {
      out_.close(out_.depth() - 1);
    } else {
      out_.text(text);
    }
  }

  void write_code(std::string_view code) {
    while (has_maths_in_code_) {
      const std::size_t start = code.find('$');
      const std::size_t end = start == std::string_view::npos ? start : code.find('$', start + 1);
      if (end == std::string_view::npos) break;
      out_.text(code.substr(0, start));
      latex_.write_formula(std::string(code.substr(start + 1, end - start - 1)), false);
      code.remove_prefix(end + 1);
    }
    out_.text(code);
  }

  HtmlWriter& out_;
  LatexConverter latex_;
  bool has_maths_in_code_;
  std::vector<HtmlWriter::Depth> starts_;  // of each block and span that md4c is in
  std::string held_;                       // code, maths or a picture's description, until it ends
  int pictures_ = 0;                       // a description can hold another picture
  std::exception_ptr failure_;
};

/// Appends what is outside comments. Returns whether the line ends within one. A comment that
/// starts after `last_end`, counted from the line's start, would never end, and is text.
bool copy_uncommented(std::string_view line, bool is_in_comment, std::ptrdiff_t last_end,
                      std::string& kept) {
  bool is_in_code = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (is_in_comment) {
      is_in_comment = !rest.starts_with("-->");
      if (!is_in_comment) i += 2;
    } else if (!is_in_code && rest.starts_with("<!--") && std::cmp_less(i, last_end)) {
      is_in_comment = true;
    } else {
      if (rest[0] == '`' && !rest.starts_with("``")) is_in_code = !is_in_code;
      kept += rest[0];
    }
  }
  return is_in_comment;
}

bool is_table_rule(std::string_view line) {
  return line.find_first_not_of("|:- ") == std::string_view::npos &&
         line.find('|') != std::string_view::npos && !line.starts_with("    ") &&
         !trim(line).starts_with("- ");
}

/// A bar in code or in a formula divides no cells.
std::size_t count_cells(std::string_view row) {
  row = trim(row);
  std::size_t cells = 1;
  char span = 0;
  for (std::size_t i = 0; i + 1 < row.size(); ++i) {
    if (row[i] == '\\') {
      ++i;
    } else if (row[i] == '`' || row[i] == '$') {
      span = span == 0 ? row[i] : span == row[i] ? '\0' : span;
    } else if (row[i] == '|' && i > 0 && span == 0) {
      ++cells;
    }
  }
  return cells;
}

/// md4c wants three dashes in each cell of the rule, and drops the columns that the rule lacks.
std::string full_table_rule(const std::string& rule, std::string_view header) {
  std::string full = replace_all(rule, "-", "---");
  const std::size_t wanted = rule.find('-') == std::string::npos ? 0 : count_cells(header);
  for (std::size_t cells = count_cells(rule); cells < wanted; ++cells)
    full += trim(full).ends_with('|') ? "---|" : "|---";
  return full;
}

}  // namespace

std::string tidy_markdown(std::string_view markdown) {
  std::string kept;
  std::string fence;
  std::string previous;
  bool is_in_comment = false;
  auto last_end = static_cast<std::ptrdiff_t>(markdown.rfind("-->"));
  for (const std::string& line : split(markdown, '\n')) {
    const std::string_view start = trim(line).substr(0, 3);
    const bool is_fence = !is_in_comment && (start == "```" || start == "~~~") &&
                          line.find('`', line.find_first_not_of("` \t")) == std::string::npos;
    if (is_fence && (fence.empty() || fence == start)) fence = fence.empty() ? start : "";
    if (fence.empty() && !is_in_comment && is_table_rule(line)) {
      kept += full_table_rule(line, previous);
    } else if (fence.empty()) {
      is_in_comment = copy_uncommented(line, is_in_comment, last_end, kept);
    } else {
      kept += line;
    }
    if (!is_in_comment) kept += '\n';
    last_end -= std::ssize(line) + 1;
    previous = line;
  }
  return kept;
}

void write_markdown(HtmlWriter& out, std::string_view markdown, bool has_maths_in_code) {
  MarkdownEvents(out, has_maths_in_code).read(markdown);
}

}  // namespace judge::statement::markup
