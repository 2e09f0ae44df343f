#pragma once

#include <string>

#include "base/run_result.hpp"
#include "model/report.hpp"

namespace judge {

/// One run of a program that belongs to no problem.
struct RunReport {
  std::string path;
  std::string language;
  SandboxReport sandbox;
  std::string compile_log;
  TestReport test;
  Exit exit;
  std::string output;
  std::string error_tail;
};

}  // namespace judge
