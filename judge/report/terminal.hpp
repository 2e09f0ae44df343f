#pragma once

#include <string>

#include "model/report.hpp"
#include "report/table.hpp"

namespace judge::report {

/// The report for a person. Its length does not grow with the number of tests, unless `verbose`
/// asks for a row for each, and for the compiler's warnings.
[[nodiscard]] std::string format_report(const Report& report, const Painter& paint, bool verbose);

}  // namespace judge::report
