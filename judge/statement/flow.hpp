#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "statement/html_writer.hpp"

namespace judge::statement::markup {

struct Font {
  bool is_bold = false;
  bool is_italic = false;
  bool is_code = false;

  bool operator==(const Font&) const = default;
};

/// Makes properly nested elements of TeX's running text, in which a paragraph starts with its first
/// character and a change of font can outlast it.
class Flow {
 public:
  using Content = std::function<void()>;

  explicit Flow(HtmlWriter& out) : out_(out) {}

  void put(std::string_view text, Font font = {});
  /// Is written only if more follows in the line.
  void space(std::string_view text = " ");
  void break_line();
  void end_paragraph();

  /// Within a line. `content` may use the writer, and what it leaves open is closed.
  void run(const Content& content);
  void span(std::string_view tag, const HtmlWriter::Attributes& attributes, const Content& content);
  /// Holds paragraphs. Within a line, where it has no place, only its content is written.
  void block(std::string_view tag, const HtmlWriter::Attributes& attributes,
             const Content& content);
  /// A block that holds one line, such as a heading.
  void line(std::string_view tag, const HtmlWriter::Attributes& attributes, const Content& content);

  /// For a formula in a line that the caller has opened.
  void within_line(const Content& content);
  [[nodiscard]] bool is_within_line() const { return lines_ > 0; }

 private:
  void begin_text(Font font);
  void set_font(Font font);

  HtmlWriter& out_;
  std::optional<HtmlWriter::Depth> paragraph_;
  int lines_ = 0;
  Font font_;
  HtmlWriter::Depth before_font_ = 0;
  std::string_view space_;
  bool has_text_ = false;
};

}  // namespace judge::statement::markup
