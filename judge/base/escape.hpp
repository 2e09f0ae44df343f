#pragma once

#include <string>
#include <string_view>

namespace judge {

/// Printable, and safe both as the content of an element and as a quoted attribute.
[[nodiscard]] std::string escape_html(std::string_view text);

/// A letter or digit of ASCII, "-", "." or "_": what percent_encode() leaves as it is.
[[nodiscard]] bool is_url_safe(char byte);

[[nodiscard]] std::string percent_encode(std::string_view text);

/// A "%" that two hexadecimal digits do not follow stays as it is.
[[nodiscard]] std::string percent_decode(std::string_view text);

}  // namespace judge
