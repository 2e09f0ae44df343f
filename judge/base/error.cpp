#include "base/error.hpp"

#include <system_error>

#include <fmt/core.h>

namespace judge {

void throw_system_error(std::string_view action, int code) {
  throw JudgeError(fmt::format("cannot {}: {}", action, std::generic_category().message(code)));
}

}  // namespace judge
