#include "report/stress.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <random>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "formats/load.hpp"
#include "grade/time_limit.hpp"
#include "stress/save.hpp"
#include "stress/tester.hpp"

namespace judge {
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

/// With --cases alone there is no deadline.
std::optional<Duration> stress_time(const Arguments& arguments) {
  const auto text = arguments.value("for");
  if (!text) return arguments.has("cases") ? std::nullopt : std::optional(kUsualStressTime);
  try {
    return parse_duration(*text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--for: {}", error.what()));
  }
}

std::string for_a_shell(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char symbol) {
    return is_digit(symbol) || (lower_case(symbol) >= 'a' && lower_case(symbol) <= 'z') ||
           std::string_view("/._-+").find(symbol) != std::string_view::npos;
  });
  return is_plain ? word : '\'' + replace_all(word, "'", "'\\''") + '\'';
}

std::string repeating_command(const Arguments& arguments, std::uint64_t seed) {
  std::string command =
      fmt::format("judge stress {} {} --seed {}", for_a_shell(arguments.operands[0]),
                  for_a_shell(arguments.operands[1]), seed);
  for (const char* name :
       {"for", "cases", "language", "time-limit", "memory-limit", "encoding", "allow-path"}) {
    for (const std::string& value : arguments.values(name))
      command += fmt::format(" --{} {}", name, for_a_shell(value));
  }
  return command + (arguments.has("no-sandbox") ? " --no-sandbox" : "");
}

Compilation compile_to_stress(const Problem& problem, const Submission& submission,
                              Context& context) {
  context.progress({"compiling", 0, 1, submission.source.path.native()});
  Compilation result =
      context.compiler.compile_for(problem.judging, submission.source, *submission.language);
  if (result.program) return result;
  print_warnings(result.notes);
  throw InputError(fmt::format("{} does not compile:\n{}", submission.source.path.string(),
                               trim(result.log.substr(0, 4 * kKiB))));
}

/// The bar fills with the time, in seconds.
stress::SearchResult hunt_for(const stress::Tester& tester, const Program& program,
                              stress::Search search, std::optional<Duration> time,
                              const Context& context) {
  const auto start = stress::Clock::now();
  if (time) search.deadline = start + *time;
  search.jobs = context.pool.cores();
  search.show = [&](std::string_view activity, std::string_view subject) {
    const std::size_t done = (stress::Clock::now() - start) / std::chrono::seconds(1);
    const std::size_t all = time.value_or(Duration()) / std::chrono::seconds(1);
    context.progress({activity, done, std::max(done, all), subject});
  };
  stress::SearchResult outcome = tester.find_smallest(program, search);
  if (outcome.cases > 0) return outcome;
  throw InputError(search.is_late()
                       ? "the time was up before one valid input was tried; give more with --for"
                       : "no new input was valid; run \"judge validate\", then say the validator's "
                         "rules under \"input\" or add a generator that takes {seed}");
}

ExitCode run_stress(const Arguments& arguments) {
  Destinations destinations(arguments);
  const std::optional<Duration> time = stress_time(arguments);
  stress::Search search{
      .seed = whole_option(arguments, "seed", 0).value_or(std::random_device()() % kRandomSeeds),
      .cases = whole_option(arguments, "cases", 1).value_or(SIZE_MAX)};
  Problem problem = load_problem(arguments.operands[0]);
  destinations.protect(problem);
  std::ignore =
      limits_from(arguments, problem.judging.limits);  // so that a typing error shows at once
  stress::require_searchable(problem);
  if (arguments.has("save")) stress::require_savable(problem);
  const Languages languages(config_folder());
  const Submission submission =
      submission_from(arguments, arguments.operands[1], problem, languages);
  std::vector<fs::path> hidden = folders_of(problem);
  hidden.push_back(submission.source.path.parent_path());

  ProgressLine progress;
  Context context(languages, context_options(arguments, hidden, progress));
  const Compilation compiled = compile_to_stress(problem, submission, context);
  const Program& program = compiled.program.value();
  if (arguments.has("time-limit")) problem.authoring.timing.is_inferred = false;
  const PreparedProblem prepared = prepare_with_time_limit(problem, context);
  const TestBuilder builder(problem, context, false);
  builder.programs().compile({});
  progress.clear();
  print_warnings(problem.warnings);
  search.limits = limits_from(arguments, problem.judging.limits);
  const stress::Tester tester(problem, context, builder, prepared, 0);
  const auto start = stress::Clock::now();
  const stress::SearchResult outcome = hunt_for(tester, program, search, time, context);
  progress.clear();

  StressReport report{.setting = {.problem = problem.name,
                                  .limits = search.limits,
                                  .is_interactive = problem.judging.interactor() != nullptr,
                                  .has_inferred_limit = problem.authoring.timing.is_inferred,
                                  .sandbox = context.describe_sandbox()},
                      .submission = arguments.operands[1],
                      .seed = search.seed,
                      .cases = outcome.cases,
                      .wall = std::chrono::round<Duration>(stress::Clock::now() - start),
                      .command = repeating_command(arguments, search.seed)};
  ExitCode code = kSuccess;
  if (const auto& failure = outcome.failure) {
    code = kFault;
    report.failure = {failure->test.input, failure->test.answer, failure->output,
                      failure->verdict,    failure->message,     failure->blames_reference()};
    for (const std::string& note : compiled.notes) report.failure->message += '\n' + note;
  }
  // What was found is shown even if it cannot be saved.
  try {
    if (outcome.failure && !outcome.failure->blames_reference() && arguments.has("save")) {
      FileTransaction transaction;
      const auto saved = stress::save_tests(problem, builder, prepared, {outcome.failure->test},
                                            "stress", transaction);
      transaction.commit();
      report.saved_test = saved[0].name;
      report.saved_file = saved[0].file;
    }
  } catch (const std::runtime_error& error) {
    print_note(error.what());
    code = dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kJudgeError;
  }
  destinations.deliver([&] { return stress_json(report); },
                       format_stress(report, painter_for(STDOUT_FILENO)));
  return code;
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

}  // namespace judge
