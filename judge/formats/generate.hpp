#pragma once

#include <optional>
#include <string>

#include "base/file_writer.hpp"
#include "evaluate/context.hpp"
#include "model/generation.hpp"
#include "model/problem.hpp"

namespace judge::formats {

struct GenerateOptions {
  bool is_check = false;  // build afresh, and write nothing
  std::optional<std::string> out;
};

/// Builds the tests, and records their hashes in the problem's lock file.
[[nodiscard]] Generation generate_tests(const Problem& problem, const GenerateOptions& options,
                                        const FileWriter& writer, evaluate::Context& context);

}  // namespace judge::formats
