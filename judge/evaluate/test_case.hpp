#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execute/action.hpp"
#include "model/checking.hpp"

namespace judge::evaluate {

/// All of a test that a result on it can depend on.
struct TestCase {
  execute::Data input;
  execute::Data answer;                        // not set until it is known
  double points = 0;                           // the most that the test can earn
  std::vector<std::string> arguments;          // for the solution
  std::vector<std::string> checker_arguments;  // or for the interactor
  std::optional<Comparer> comparer;            // else the problem's
  std::map<std::string, execute::Data> files;  // for the solution's work folder
  std::string output_name;                     // the test's, in an output-only problem
  bool is_output_optional = false;             // there, for a sample that earns nothing

  /// Gives an action the test's arguments and files.
  [[nodiscard]] execute::Action added_to(execute::Action action) const {
    action.command.insert(action.command.end(), arguments.begin(), arguments.end());
    for (const auto& [name, data] : files) action.files[name] = data;
    return action;
  }
};

}  // namespace judge::evaluate
