#pragma once

#include <string>

#include "base/files.hpp"
#include "cli/command.hpp"

// What the commands that work on a server's data share.

namespace judge::cli {

[[nodiscard]] Option data_option();
[[nodiscard]] fs::path data_folder_from(const Arguments& arguments);

/// For --url. Throws InputError.
[[nodiscard]] std::string parse_public_url(const std::string& text);

}  // namespace judge::cli
