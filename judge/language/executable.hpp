#pragma once

#include <filesystem>

#include "sandbox/run.hpp"

namespace judge::language {

/// Whether the kernel would start this file in a run that sees `view`. A compiler may succeed with
/// a library, or with nothing at all.
[[nodiscard]] bool can_be_started(const std::filesystem::path& file, const sandbox::View& view);

}  // namespace judge::language
