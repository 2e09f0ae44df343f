#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace judge::cli {

enum ExitCode : int { kSuccess = 0, kFault = 1, kBadInput = 2, kJudgeError = 3 };

inline constexpr auto kPurpose =
    "judge compiles programs, runs them in a sandbox on a problem's tests, and scores them.";

/// The help, the manual page and the shells' completions are all made from these.
struct Option {
  std::string name;   // "jobs,j" adds a short form
  std::string value;  // its name in the help; empty for a flag. FILE, PATH and DIR are completed
  std::string help;   // if it only lists words, as in "a, b (the default) or c", so are those

  /// "--jobs", "-j".
  [[nodiscard]] std::vector<std::string> spellings() const;
};

/// A parsed command line.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> options;

  [[nodiscard]] bool has(const std::string& name) const { return options.contains(name); }

  [[nodiscard]] std::vector<std::string> values(const std::string& name) const;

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

/// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands();

/// The command's own, and --help.
[[nodiscard]] std::vector<Option> options_of(const Command& command);
[[nodiscard]] std::string usage_of(const Command& command);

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
[[nodiscard]] Command stub_command();
[[nodiscard]] Command statement_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command serve_command();
[[nodiscard]] Command worker_command();
[[nodiscard]] Command token_command();
[[nodiscard]] Command results_command();
[[nodiscard]] Command backup_command();
[[nodiscard]] Command prune_command();
[[nodiscard]] Command doctor_command();
[[nodiscard]] Command cache_command();
[[nodiscard]] Command manual_command();
[[nodiscard]] Command completion_command();

}  // namespace judge::cli
