#pragma once

#include <string>

namespace judge::server {

/// A random UUID of version 4.
[[nodiscard]] std::string random_id();

/// "judge_" and 192 random bits in hexadecimal.
[[nodiscard]] std::string random_token();

}  // namespace judge::server
