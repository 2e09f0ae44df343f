#include "statement/flow.hpp"

#include <utility>

namespace judge::statement::markup {

void Flow::put(std::string_view text, Font font) {
  begin_text(font);
  out_.text(text);
}

void Flow::space(std::string_view text) {
  if (has_text_) space_ = text;
}

void Flow::break_line() {
  if (has_text_) out_.void_element("br");
  has_text_ = false;
  space_ = {};
}

void Flow::end_paragraph() {
  if (is_within_line()) return space();
  set_font({});
  if (paragraph_) out_.close(*std::exchange(paragraph_, std::nullopt));
  has_text_ = false;
  space_ = {};
}

void Flow::run(const Content& content) {
  begin_text({});
  const HtmlWriter::Depth outside = out_.depth();
  within_line(content);
  out_.close(outside);
  has_text_ = true;
}

void Flow::span(std::string_view tag, const HtmlWriter::Attributes& attributes,
                const Content& content) {
  run([&] {
    out_.open(tag, attributes);
    content();
  });
}

void Flow::block(std::string_view tag, const HtmlWriter::Attributes& attributes,
                 const Content& content) {
  end_paragraph();
  const std::optional<HtmlWriter::Depth> outside =
      is_within_line() ? std::nullopt : std::optional(out_.open(tag, attributes));
  content();
  end_paragraph();
  if (outside) out_.close(*outside);
}

void Flow::line(std::string_view tag, const HtmlWriter::Attributes& attributes,
                const Content& content) {
  if (is_within_line()) return block(tag, attributes, content);
  block(tag, attributes, [&] { within_line(content); });
}

void Flow::within_line(const Content& content) {
  has_text_ = false;
  ++lines_;
  content();
  --lines_;
  set_font({});
  space_ = {};
}

void Flow::begin_text(Font font) {
  if (!is_within_line() && !paragraph_) paragraph_ = out_.open("p");
  if (font != font_) set_font({});
  if (!space_.empty()) out_.text(std::exchange(space_, {}));
  set_font(font);
  has_text_ = true;
}

void Flow::set_font(Font font) {
  if (font == font_) return;
  if (font_ != Font()) out_.close(before_font_);
  font_ = font;
  before_font_ = out_.depth();
  if (font.is_bold) out_.open("b");
  if (font.is_italic) out_.open("i");
  if (font.is_code) out_.open("code");
}

}  // namespace judge::statement::markup
