#include "cli/main.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"
#include "sandbox/helper.hpp"

namespace judge::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      fmt::format("{}\n\nUsage: judge COMMAND [OPTIONS] ...\n\nCommands:\n", kPurpose);
  for (const Command& command : commands)
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  return text + R"(
Examples:
  judge grade testdata/move-logs solution.cpp
  judge generate testdata/move-logs --out tests
  echo 3 4 | judge run sum.py
  judge grade --help
  judge --version

Exit codes: 0 all is well, 1 a submission or check failed, 2 bad usage or a bad problem,
3 the judge itself failed.
)";
}

ExitCode dispatch(std::vector<std::string> words, const std::vector<Command>& commands) {
  if (words.empty()) {
    try_write(STDERR_FILENO, overview(commands));
    return kBadInput;
  }
  if (words[0] == "help" && words.size() > 1) words = {words[1], "--help"};
  const std::string& first = words[0];
  if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
    print(first == "--version" ? "judge " JUDGE_VERSION "\n" : overview(commands));
    return kSuccess;
  }
  const auto command = std::ranges::find(commands, first, &Command::name);
  if (command == commands.end()) {
    std::vector<std::string> names;
    std::ranges::transform(commands, std::back_inserter(names), &Command::name);
    throw InputError(fmt::format(
        "unknown command {}; {}", quote(first),
        first.starts_with('-') ? "put the command before its options" : suggest(first, names)));
  }
  const Arguments arguments = parse_arguments(*command, {words.begin() + 1, words.end()});
  if (arguments.has("help")) {
    print(format_help(*command));
    return kSuccess;
  }
  apply_reading_options(arguments);
  return command->run(arguments);
}

/// With a standard stream closed, the next file that we open would take its place.
void fill_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

}  // namespace

std::vector<Command> all_commands() {
  return {grade_command(),     generate_command(),  validate_command(), verify_command(),
          stress_command(),    mutate_command(),    run_command(),      new_command(),
          stub_command(),      statement_command(), export_command(),   serve_command(),
          worker_command(),    token_command(),     results_command(),  backup_command(),
          prune_command(),     doctor_command(),    cache_command(),    manual_command(),
          completion_command()};
}

int run_command_line(const std::vector<std::string>& words, std::vector<Command> (*commands)()) {
  if (!words.empty() && words[0] == sandbox::kHelperCommand) return sandbox::helper_main(words);
  fill_standard_streams();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  try {
    catch_interrupts();
    const ExitCode code = dispatch(words, commands());
    throw_if_interrupted();
    return code;
  } catch (const std::exception& error) {
    // Everything is cleaned up now. Dying of the signal tells a calling shell to stop too.
    if (interrupting_signal() != 0) std::raise(interrupting_signal());
    const ExitCode code =
        dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kJudgeError;
    print_note(code == kBadInput ? error.what() : fmt::format("judge error: {}", error.what()));
    const auto end_of_options = std::ranges::find(words, "--");
    if (std::find(words.begin(), end_of_options, "--json") != end_of_options) {
      try_write(STDOUT_FILENO, report::error_json(error.what(), code));
    }
    return code;
  }
}

}  // namespace judge::cli
