#pragma once

#include <optional>
#include <string>

#include "base/store.hpp"
#include "model/report.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// Names the result of a run. `identity` must cover the program, the test and how it is checked.
[[nodiscard]] std::string result_key(const std::string& identity, const RunRequest& request);

/// Keeps all but the name and the transcript.
void remember_result(Store& store, const std::string& key, const TestReport& result);
[[nodiscard]] std::optional<TestReport> recall_result(Store& store, const std::string& key);

/// The text that `produce` gave when it was first called with this key.
[[nodiscard]] std::string memoise(Store& store, const std::string& key,
                                  const std::function<std::string()>& produce);

}  // namespace judge
