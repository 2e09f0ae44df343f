#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "statement/files.hpp"
#include "statement/node.hpp"

namespace judge::statement::markup {

inline constexpr std::size_t kDeepestNesting = 64;
inline constexpr Bytes kLargestHtml = 4 * kMiB;
/// Those that are tried where a figure is named without one.
inline constexpr auto kPictureExtensions = ".png .jpg .jpeg .svg .pdf";

/// Throws InputError beyond kDeepestNesting.
void check_nesting(std::size_t depth);

/// For "le" or "#8804". Nothing for a name that statements seldom use.
[[nodiscard]] std::optional<std::string> character_of_entity(std::string_view name);

/// The one way in which a statement becomes a tree. Tags and the names of attributes come from the
/// code, and every element is closed. Throws InputError beyond the limits.
class HtmlWriter {
 public:
  /// How many elements are open.
  using Depth = std::size_t;
  using Attributes = std::map<std::string, std::string>;

  explicit HtmlWriter(Attachments& attachments) : attachments_(attachments) {}

  /// Returns the depth before it, for close().
  Depth open(std::string_view tag, const Attributes& attributes = {});
  /// Opens nothing unless the address is of the web, of mail, or of a picture or a download.
  Depth open_link(const std::string& address);
  /// Closes elements until at most that many are open.
  void close(Depth depth);
  [[nodiscard]] Depth depth() const { return open_.size() - 1; }
  [[nodiscard]] bool is_innermost(std::string_view tag) const;

  void text(std::string_view text);
  /// Such as &le; or &#8804;. Anything else is written as text.
  void entity(std::string_view text);
  /// An element that has no content.
  void void_element(std::string_view tag, const Attributes& attributes = {});
  /// One that is elsewhere or a PDF that cannot be shown becomes a link, and one that is missing
  /// its description.
  void picture(const std::string& name, const std::string& description, Attributes size = {});
  /// What was written last, if that is a picture.
  [[nodiscard]] Node* last_picture();
  /// For what has no text of its own, such as the place of a sample.
  void add(Node node);

  [[nodiscard]] Attachments& attachments() const { return attachments_; }
  [[nodiscard]] Node finish();

 private:
  void count_bytes(std::size_t size);
  [[nodiscard]] std::optional<fs::path> find(const std::string& name, std::string_view extensions);

  Attachments& attachments_;
  std::vector<Node> open_{1};  // the document comes first
  Bytes size_ = 0;
  std::size_t searches_ = 0;
};

}  // namespace judge::statement::markup
