#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/report.hpp"

namespace judge {

struct StressFailure : Counterexample {
  bool blames_reference = false;
};

struct StressReport {
  Report setting;  // the problem, its limits and the sandbox; no submissions
  std::string submission;
  std::uint64_t seed = 0;
  std::size_t cases = 0;
  Duration wall{};
  std::optional<StressFailure> failure;
  std::string command;              // that repeats the search
  std::string saved_test;           // under --save, the test that has the input
  std::string saved_file;           // empty if it was there before
  std::string save_error;           // why the failure could not be saved
  bool is_save_error_ours = false;  // so it is no fault of the problem's
};

}  // namespace judge
