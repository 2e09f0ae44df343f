#pragma once

#include <optional>
#include <string_view>

// The commands of TeX that stand for characters.

namespace judge::markup {

struct TexSymbol {
  /// Decides the spaces around it in maths.
  enum class Role { kOrdinary, kOpening, kOperator, kRelation, kFunction };

  std::string_view text;
  Role role = Role::kOrdinary;
};

[[nodiscard]] std::optional<TexSymbol> tex_symbol(std::string_view command);

/// What a character that is no letter means in maths.
[[nodiscard]] TexSymbol maths_symbol(std::string_view character);

/// The combining character of a command such as \" or \hat; empty for others.
[[nodiscard]] std::string_view tex_accent(std::string_view command);

/// As \mathbb sets it; the letter itself if few fonts have that.
[[nodiscard]] std::string_view double_struck(std::string_view letter);

}  // namespace judge::markup
