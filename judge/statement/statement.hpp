#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/package_files.hpp"

namespace judge::statement {

/// What submitters may read of a problem's statement files.
struct Statement {
  std::string html;  // a fragment that is safe to put into a page; may be empty
  std::vector<std::filesystem::path> files;  // offered by name: a PDF, and the pictures shown
  std::string warning;                       // for the setter; the HTML starts with it too
  std::set<std::string> faults;              // one for each file that could not be decoded
};

/// `files` are Problem::statements, which can hold an editorial too. In the HTML, the address of
/// one of them is `file_prefix` and its percent-encoded name. No statement makes this fail: one
/// that cannot be rendered is shown as it is typed, and one that cannot be read gives a notice.
[[nodiscard]] Statement read_statement(const std::vector<std::filesystem::path>& files,
                                       const PackageFiles& package, const std::string& file_prefix);

/// For one of Statement::files.
[[nodiscard]] std::string media_type_of(const std::filesystem::path& file);

}  // namespace judge::statement
