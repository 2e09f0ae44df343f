#pragma once

#include <string>

#include "model/generation.hpp"

namespace judge::report {

[[nodiscard]] std::string format_generation(const Generation& result);

}  // namespace judge::report
