#pragma once

#include <nlohmann/json.hpp>

#include "model/report.hpp"

// What the JSON documents share.

namespace judge::report::json_parts {

using Json = nlohmann::ordered_json;

inline constexpr int kVersion = 1;

/// 40 and not 40.0, for readers that tell the two apart.
[[nodiscard]] Json number(double value);

[[nodiscard]] Json printable_list(const std::vector<std::string>& texts);

[[nodiscard]] Json to_json(const SandboxReport& sandbox);
[[nodiscard]] Json to_json(const Limits& limits);
[[nodiscard]] Json to_json(const TestReport& test);
[[nodiscard]] Json to_json(const Counterexample& example);
[[nodiscard]] Json to_json(const SubmissionReport& submission);

}  // namespace judge::report::json_parts
