#pragma once

#include <string_view>

namespace judge::server::judge0 {

/// Judge0's comparison: byte for byte, but for white space and NULs at the end of each line and of
/// the whole.
[[nodiscard]] bool is_expected(std::string_view output, std::string_view expected);

}  // namespace judge::server::judge0
