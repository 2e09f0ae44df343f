#pragma once

#include <string>

#include "model/stress_report.hpp"
#include "report/table.hpp"

namespace judge::report {

[[nodiscard]] std::string format_stress(const StressReport& report, const Painter& paint);
[[nodiscard]] std::string stress_json(const StressReport& report);

}  // namespace judge::report
