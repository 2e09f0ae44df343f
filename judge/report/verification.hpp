#pragma once

#include <string>

#include "model/findings.hpp"
#include "report/table.hpp"

namespace judge::report {

/// The report of validate or verify for a person. Unless `verbose`, it shows five findings of a
/// kind.
[[nodiscard]] std::string format_verification(const Verification& verification,
                                              const Painter& paint, bool verbose);

}  // namespace judge::report
