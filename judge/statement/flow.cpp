#include "statement/flow.hpp"

#include <utility>

namespace judge::markup {

void Flow::put(std::string_view text, Face face) {
  begin_text(face);
  out_.text(text);
}

void Flow::space(std::string_view text) {
  if (has_text_) space_ = text;
}

void Flow::break_line() {
  if (has_text_) out_.lone("br");
  has_text_ = false;
  space_ = {};
}

void Flow::end_paragraph() {
  if (is_within_line()) return space();
  set_face({});
  if (paragraph_) out_.close(*std::exchange(paragraph_, std::nullopt));
  has_text_ = false;
  space_ = {};
}

void Flow::run(const Content& content) {
  begin_text({});
  const Writer::Depth outside = out_.depth();
  within_line(content);
  out_.close(outside);
  has_text_ = true;
}

void Flow::span(std::string_view tag, const Writer::Attributes& attributes,
                const Content& content) {
  run([&] {
    out_.open(tag, attributes);
    content();
  });
}

void Flow::block(std::string_view tag, const Writer::Attributes& attributes,
                 const Content& content) {
  end_paragraph();
  const std::optional<Writer::Depth> outside =
      is_within_line() ? std::nullopt : std::optional(out_.open(tag, attributes));
  content();
  end_paragraph();
  if (outside) out_.close(*outside);
}

void Flow::line(std::string_view tag, const Writer::Attributes& attributes,
                const Content& content) {
  if (is_within_line()) return block(tag, attributes, content);
  block(tag, attributes, [&] { within_line(content); });
}

void Flow::within_line(const Content& content) {
  has_text_ = false;
  ++lines_;
  content();
  --lines_;
  set_face({});
  space_ = {};
}

void Flow::begin_text(Face face) {
  if (!is_within_line() && !paragraph_) paragraph_ = out_.open("p");
  if (face != face_) set_face({});
  if (!space_.empty()) out_.text(std::exchange(space_, {}));
  set_face(face);
  has_text_ = true;
}

void Flow::set_face(Face face) {
  if (face == face_) return;
  if (face_ != Face()) out_.close(before_face_);
  face_ = face;
  before_face_ = out_.depth();
  if (face.is_bold) out_.open("b");
  if (face.is_italic) out_.open("i");
  if (face.is_code) out_.open("code");
}

}  // namespace judge::markup
