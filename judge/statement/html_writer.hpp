#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "statement/files.hpp"

namespace judge::statement::markup {

inline constexpr std::size_t kDeepestNesting = 64;
inline constexpr Bytes kLargestHtml = 4 * kMiB;

/// Throws InputError beyond kDeepestNesting.
void check_nesting(std::size_t depth);

/// The one way in which a statement becomes HTML. Tags and the names of attributes come from the
/// code, all else is escaped, and every element is closed. Throws InputError beyond the limits.
class HtmlWriter {
 public:
  /// How many elements are open.
  using Depth = std::size_t;
  using Attributes = std::map<std::string_view, std::string>;

  explicit HtmlWriter(Attachments& attachments) : attachments_(attachments) {}

  /// Returns the depth before it, for close().
  Depth open(std::string_view tag, const Attributes& attributes = {});
  /// Opens nothing unless the address is of the web, of mail, or of a picture or a download.
  Depth open_link(const std::string& address);
  /// Closes elements until at most that many are open.
  void close(Depth depth);
  [[nodiscard]] Depth depth() const { return open_.size(); }
  [[nodiscard]] bool is_innermost(std::string_view tag) const;

  void text(std::string_view text);
  /// Such as &le; or &#8804;. Anything else is written as text.
  void entity(std::string_view text);
  /// An element that has no content.
  void void_element(std::string_view tag, const Attributes& attributes = {});
  /// One that is elsewhere or a PDF becomes a link, and one that is missing its description.
  void picture(const std::string& name, const std::string& description);

  [[nodiscard]] Attachments& attachments() const { return attachments_; }
  [[nodiscard]] std::string finish();

 private:
  void append(std::string_view html);
  [[nodiscard]] std::optional<fs::path> find(const std::string& name, std::string_view extensions);

  Attachments& attachments_;
  std::string html_;
  std::vector<std::string_view> open_;
  std::size_t searches_ = 0;
};

}  // namespace judge::statement::markup
