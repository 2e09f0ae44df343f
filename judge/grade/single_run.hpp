#pragma once

#include <functional>
#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "model/run_report.hpp"

namespace judge::grade {

struct SingleRun {
  fs::path source;
  const language::Language* language = nullptr;
  std::vector<std::string> arguments;
  Limits limits;
  bool captures_output = false;  // else the program writes to this process's streams
  /// Is called before the program starts.
  std::function<void(const language::Compilation&)> on_compiled = [](const language::Compilation&) {
  };
};

/// Compiles a program and runs it on this process's input. With no answer to compare with, AC says
/// only that it ended well.
[[nodiscard]] RunReport compile_and_run(const SingleRun& run, evaluate::Context& context);

}  // namespace judge::grade
