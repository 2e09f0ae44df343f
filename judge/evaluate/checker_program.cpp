#include "evaluate/checker_program.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/protocol.hpp"

namespace judge::evaluate {
namespace {

constexpr Bytes kFeedbackBytes = 4 * kKiB;
constexpr Bytes kJudgeMessageBytes = 8 * kMiB;

}  // namespace

execute::Action CheckerProgram::action(const TestCase& test,
                                       const std::map<std::string, execute::Data>& kept,
                                       const std::string& output_path) const {
  execute::Action action = program.action(limits);
  action.more_inputs = {test.input, test.answer};
  for (const auto& [name, data] : kept) action.files[name] = data;
  std::map<std::string, std::string> paths{
      {"{input}", "/dev/fd/4"}, {"{answer}", "/dev/fd/5"}, {"{output}", output_path}};
  // A program may close our descriptors before it starts another, so one that can gets copies.
  if (action.may_fork) {
    action.files[".test/input"] = test.input;
    action.files[".test/answer"] = test.answer;
    paths["{input}"] = fmt::format("{}/.test/input", sandbox::kWorkFolder);
    paths["{answer}"] = fmt::format("{}/.test/answer", sandbox::kWorkFolder);
  }

  const bool is_icpc = settings.protocol == Protocol::kIcpc;
  std::vector<std::string> arguments{"{input}", "{output}", "{answer}"};
  if (is_icpc) arguments = {"{input}", "{answer}", std::string(sandbox::kWorkFolder) + '/'};
  if (settings.protocol == Protocol::kCms) arguments = {"{input}", "{answer}", "{output}"};
  if (settings.names_its_files()) arguments.clear();
  arguments.insert(arguments.end(), settings.arguments.begin(), settings.arguments.end());
  for (const std::string& word : arguments) action.command.push_back(substitute(word, paths));
  std::ranges::copy(test.checker_arguments, std::back_inserter(action.command));
  if (settings.protocol != Protocol::kCms)
    action.output_files = {is_icpc ? "*" : kInteractorOutput};
  action.success_codes = check::accepting_codes(settings.protocol);
  return action;
}

execute::Action CheckerProgram::interaction(
    const TestCase& test, const std::map<std::string, execute::Data>& kept) const {
  if (settings.protocol != Protocol::kCms) return action(test, kept, kInteractorOutput);
  // CMS's manager opens the solution's pipes by name, and has the standard streams for itself.
  execute::Action action = program.action(limits);
  const std::vector<std::string> usual{"{in}", "{out}"};
  for (const std::string& word : settings.arguments.empty() ? usual : settings.arguments)
    action.command.push_back(substitute(word, {{"{in}", "/dev/fd/6"}, {"{out}", "/dev/fd/7"}}));
  std::ranges::copy(test.checker_arguments, std::back_inserter(action.command));
  const std::string script =
      fmt::format(R"(exec "$@" 6<&0 7>&1 <input.txt >{})", kInteractorOutput);
  action.command.insert(action.command.begin(), {"/bin/sh", "-c", script, "sh"});
  action.program.quick = {};
  action.files["input.txt"] = test.input;
  action.limits.files += action.limits.output;
  action.output_files = {kInteractorOutput};
  return action;
}

CheckResult CheckerProgram::read(const execute::Action& action, const execute::Outcome& outcome,
                                 const TestCase& test) const {
  check::Feedback feedback;
  for (const auto& [name, data] : outcome.files) {
    if (name.ends_with(".txt"))
      feedback[name] = data.read(name == "judgemessage.txt" ? kJudgeMessageBytes : kFeedbackBytes);
  }
  RunResult run = outcome.run;
  if (settings.protocol == Protocol::kCms && has_last_word) {
    const auto file = outcome.files.find(kInteractorOutput);
    feedback[check::kPrintedFeedback] =
        (file != outcome.files.end() ? file->second : outcome.output).read(kFeedbackBytes);
  } else if (outcome.output.size() > 0) {
    run.error_tail.insert(0, outcome.output.read(kFeedbackBytes) + '\n');
  }
  return check::read_check_result(settings,
                                  {role, run, action.limits, program.language->signs, feedback},
                                  counts_points ? test.points : -1);
}

}  // namespace judge::evaluate
