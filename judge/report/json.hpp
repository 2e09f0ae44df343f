#pragma once

// The JSON document of each command. Text that a program wrote is made printable first.

#include <string>

#include "model/generation.hpp"
#include "model/health.hpp"
#include "model/run_report.hpp"
#include "model/set_result.hpp"
#include "model/stress_report.hpp"
#include "report/json_parts.hpp"

namespace judge::report {

using json_parts::Json, json_parts::number, json_parts::printable_list, json_parts::to_json;

/// Indented, and with a line end.
[[nodiscard]] std::string dump(const Json& json);

/// The text of a whole document: the version, and then these fields.
[[nodiscard]] std::string json_document(const Json& fields);

[[nodiscard]] Json json_fields(const Generation& result);
[[nodiscard]] Json json_fields(const SetResult<Generation>& set);
[[nodiscard]] Json json_fields(const RunReport& report);
[[nodiscard]] Json json_fields(const StressReport& report);
[[nodiscard]] Json json_fields(const Health& health);

[[nodiscard]] std::string error_json(const std::string& message, int exit_code);

}  // namespace judge::report
