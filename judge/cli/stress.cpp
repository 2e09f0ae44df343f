#include "stress/stress.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "grade/find_submission.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

constexpr std::chrono::seconds kUsualStressTime{60};
constexpr std::uint64_t kRandomSeeds = 1'000'000;

std::optional<std::uint64_t> whole_option(const Arguments& arguments, const std::string& name,
                                          std::uint64_t least) {
  const auto text = arguments.value(name);
  if (!text) return std::nullopt;
  std::uint64_t number = 0;
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, number);
  if (error != std::errc() || stop != end || number < least) {
    throw InputError(
        fmt::format("--{}: {} is not a whole number from {} to 2^64-1", name, quote(*text), least));
  }
  return number;
}

std::string shell_quoted(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char symbol) {
    return is_digit(symbol) || is_letter(symbol) ||
           std::string_view("/._-+").find(symbol) != std::string_view::npos;
  });
  return is_plain ? word : '\'' + replace_all(word, "'", "'\\''") + '\'';
}

std::string repeating_command(const Arguments& arguments, std::uint64_t seed) {
  std::string command =
      fmt::format("judge stress {} {} --seed {}", shell_quoted(arguments.operands[0]),
                  shell_quoted(arguments.operands[1]), seed);
  for (const char* name :
       {"for", "cases", "language", "time-limit", "memory-limit", "encoding", "allow-path"}) {
    for (const std::string& value : arguments.values(name))
      command += fmt::format(" --{} {}", name, shell_quoted(value));
  }
  return command + (arguments.has("no-sandbox") ? " --no-sandbox" : "");
}

ExitCode run_stress(const Arguments& arguments) {
  Destinations destinations(arguments);
  stress::StressOptions options{
      .seed = whole_option(arguments, "seed", 0).value_or(std::random_device()() % kRandomSeeds),
      .cases = whole_option(arguments, "cases", 1).value_or(SIZE_MAX),
      .limits = limits_from(arguments),
      .saves = arguments.has("save")};
  if (!arguments.has("cases")) options.time = kUsualStressTime;
  read_option(arguments, "for", parse_duration, options.time);
  Problem problem = open_problem(arguments, destinations);
  const language::Languages languages(config_folder());
  const grade::Submission submission = grade::find_submission(
      arguments.operands[1], problem, languages, language_from(arguments, languages));
  std::vector<fs::path> hidden = folders_of(problem);
  hidden.push_back(submission.source.path.parent_path());
  StressReport report = run_job(arguments, languages, hidden, [&](evaluate::Context& context) {
    return stress::stress_test(problem, submission, options, context);
  });
  report.command = repeating_command(arguments, options.seed);

  print_warnings(problem.warnings);
  if (!report.save_error.empty()) print_note(report.save_error);
  destinations.deliver(report::json_fields(report), report::format_stress(report));
  if (!report.save_error.empty()) return report.is_save_error_ours ? kJudgeError : kBadInput;
  return report.failure ? kFault : kSuccess;
}

}  // namespace

Command stress_command() {
  return {"stress",
          "PROBLEM SUBMISSION",
          2,
          2,
          "Find and shrink an input on which a submission fails",
          "  judge stress testdata/move-blocks solution.py\n"
          "  judge stress problem wrong.cpp --for 5m --save\n"
          "  judge stress problem right.cpp --seed 1 --cases 1000\n",
          with_common_options(with_submission_options(
              {{"for", "TIME", "how long to search (default: 60s, or no limit with --cases)"},
               {"cases", "N", "try at most N inputs"},
               {"seed", "N", "repeat the search with this seed (default: a random one)"},
               {"save", "", "add the failing input to the problem as a test"}})),
          run_stress};
}

}  // namespace judge::cli
