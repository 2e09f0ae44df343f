#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/package_files.hpp"
#include "base/yaml.hpp"

// What package formats add to the markup of their statements.

namespace judge::statement {

/// The constants of an ICPC problem.yaml, by "{{name}}" and "{{name.variant}}".
[[nodiscard]] std::map<std::string, std::string> read_icpc_constants(const Yaml& root);

/// The name that the problem.yaml above a statement gives for that language; else empty.
[[nodiscard]] std::string icpc_name_in(const std::string& language, const fs::path& file,
                                       const PackageFiles& package);

/// Such a text has maths in its code too.
[[nodiscard]] bool is_library_checker_task(std::string_view text);

/// The `text` of that file with the ICPC's constants and Library Checker's @{…} filled in.
/// Throws InputError if it grows beyond `most` bytes.
[[nodiscard]] std::string fill_statement_placeholders(const fs::path& file, std::string_view text,
                                                      Bytes most, const PackageFiles& package);

}  // namespace judge::statement
