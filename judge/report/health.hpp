#pragma once

#include <string>

#include "model/health.hpp"
#include "report/table.hpp"

namespace judge::report {

[[nodiscard]] std::string format_health(const Health& health, const Painter& paint);
[[nodiscard]] std::string health_json(const Health& health);

}  // namespace judge::report
