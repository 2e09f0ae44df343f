#pragma once

// Parts of a text that do not split a character of UTF-8. Other bytes are cut anywhere.

#include <string_view>

namespace judge {

/// The last place up to `place` where a character starts.
[[nodiscard]] std::size_t character_start(std::string_view text, std::size_t place);

/// At most `most` bytes.
[[nodiscard]] std::string_view start_of_text(std::string_view text, std::size_t most);

/// Without the rest of a character whose start was cut off.
[[nodiscard]] std::string_view from_whole_character(std::string_view text);

}  // namespace judge
