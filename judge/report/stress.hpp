#pragma once

#include <optional>
#include <string>

#include "model/report.hpp"
#include "report/table.hpp"

namespace judge {

struct StressFailure {
  std::string input;
  std::string answer;
  std::string output;
  Verdict verdict = Verdict::kWA;
  std::string message;
  bool blames_reference = false;
};

struct StressReport {
  Report setting;  // the problem, its limits and the sandbox; no submissions
  std::string submission;
  std::uint64_t seed = 0;
  std::size_t cases = 0;
  Duration wall{};
  std::optional<StressFailure> failure;
  std::string command;     // that repeats the search
  std::string saved_test;  // under --save, the test that has the input
  std::string saved_file;  // empty if it was there before
};

[[nodiscard]] std::string format_stress(const StressReport& report, const Painter& paint);
[[nodiscard]] std::string stress_json(const StressReport& report);

}  // namespace judge
