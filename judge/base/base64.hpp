#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// Padded, on one line.
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// White space is passed over and the padding may be missing. Nothing for any other stray byte.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace judge
