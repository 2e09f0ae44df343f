#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace judge {

enum ExitCode : int { kSuccess = 0, kFault = 1, kBadInput = 2, kJudgeError = 3 };

struct Option {
  std::string name;   // "jobs,j" adds a short form
  std::string value;  // its name in the help; empty for a flag
  std::string help;
};

/// A parsed command line.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> options;

  [[nodiscard]] bool has(const std::string& name) const { return options.contains(name); }

  /// The last value given.
  [[nodiscard]] std::optional<std::string> value(const std::string& name) const;
};

struct Command {
  std::string name;
  std::string operands;  // as in the usage line
  std::size_t least_operands;
  std::size_t most_operands;
  std::string summary;
  std::string examples;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments&);
};

/// Throws InputError.
[[nodiscard]] Arguments parse_arguments(const Command& command,
                                        const std::vector<std::string>& words);
[[nodiscard]] std::string format_help(const Command& command);

[[nodiscard]] Command grade_command();
[[nodiscard]] Command generate_command();
[[nodiscard]] Command validate_command();
[[nodiscard]] Command verify_command();
[[nodiscard]] Command stress_command();
[[nodiscard]] Command mutate_command();
[[nodiscard]] Command run_command();
[[nodiscard]] Command new_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command cache_command();

}  // namespace judge
