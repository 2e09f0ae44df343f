#pragma once

#include <map>
#include <string>

#include "base/units.hpp"

namespace judge::server::judge0 {

inline constexpr Bytes kMostUnzipped = 10 * kMiB;

/// The files of `additional_files` by relative path; nothing is written to disk. An empty folder
/// gets an empty file named .keep. Throws InputError, with words that follow the attribute's name,
/// unless it is a zip of a bounded number of plain files and folders that stay below its top.
[[nodiscard]] std::map<std::string, std::string> unzip(const std::string& bytes);

}  // namespace judge::server::judge0
