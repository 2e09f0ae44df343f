#include "stress/stress.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/make_gradebook.hpp"
#include "cli/common_options.hpp"
#include "cli/job.hpp"
#include "formats/load.hpp"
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
  std::string command = "judge stress";
  for (const std::string& operand : arguments.operands) command += ' ' + shell_quoted(operand);
  command += fmt::format(" --seed {}", seed);
  for (const char* name :
       {"reference", "generator", "validator", "checker", "class", "worst", "for", "cases",
        "language", "time-limit", "memory-limit", "encoding", "allow-path"}) {
    for (const std::string& value : arguments.values(name))
      command += fmt::format(" --{} {}", name, shell_quoted(value));
  }
  for (const char* flag : {"no-guidance", "no-sandbox"}) {
    if (arguments.has(flag)) command += fmt::format(" --{}", flag);
  }
  return command;
}

/// Whether the first operand is a submission: a source, or a folder of them, beside --reference.
bool lacks_problem(const Arguments& arguments, const language::Languages& languages) {
  const bool names_submission = !arguments.operands.empty() && !is_folder(arguments.operands[0]) &&
                                languages.by_extension(arguments.operands[0]) != nullptr;
  const bool has_programs = arguments.has("reference") && arguments.has("generator");
  if ((names_submission || arguments.operands.empty()) && !has_programs)
    throw InputError(
        "name a problem first, or give both --reference FILE and --generator \"FILE ARGS\"");
  if (!has_programs) return false;
  if (arguments.operands.empty() && !arguments.has("class"))
    throw InputError("too few operands; name a submission");
  return names_submission || arguments.operands.size() < (arguments.has("class") ? 1 : 2);
}

ProgramSource given_program(const std::string& option, const fs::path& path) {
  if (!is_folder(path)) with_place("--" + option, [&] { return open_user_file(path); });
  return {.path = path, .place = "--" + option, .is_reference = option == "reference"};
}

/// Programs on the command line take the place of the problem's own.
void add_given_programs(const Arguments& arguments, Problem& problem) {
  Authoring& authoring = problem.authoring;
  if (const auto path = arguments.value("reference"))
    authoring.reference = given_program("reference", *path);
  if (const auto path = arguments.value("validator"))
    authoring.validators = {{given_program("validator", *path)}};
  if (const auto path = arguments.value("checker"))
    problem.judging.checker = {given_program("checker", *path)};
  const auto command = arguments.value("generator");
  if (!command) return;
  std::vector<std::string> words =
      is_there(*command) ? std::vector{*command}
                         : with_place("--generator", [&] { return split_command(*command); });
  if (words.empty()) throw InputError("--generator: name a source file, and then its arguments");
  authoring.generators[words[0]] = given_program("generator", words[0]);
  if (command->find("{seed}") == std::string::npos) words.emplace_back("{seed}");
  authoring.given_generator = {.generator = words[0], .unseeded = {words.begin() + 1, words.end()}};
}

stress::StressOptions stress_options(const Arguments& arguments, bool has_problem) {
  stress::StressOptions options{
      .seed = whole_option(arguments, "seed", 0)
                  .value_or(has_problem ? std::random_device()() % kRandomSeeds : 1),
      .cases = whole_option(arguments, "cases", 1).value_or(SIZE_MAX),
      .limits = limits_from(arguments),
      .saves = arguments.has("save"),
      .is_guided = !arguments.has("no-guidance")};
  if (!arguments.has("cases")) options.time = kUsualStressTime;
  read_option(arguments, "for", parse_duration, options.time);
  if (const auto worst = arguments.value("worst")) {
    if (!is_one_of(*worst, "time memory"))
      throw InputError(fmt::format("--worst: {} is neither time nor memory", quote(*worst)));
    options.worst = *worst == "time" ? Resource::kTime : Resource::kMemory;
  }
  if (options.saves && !has_problem)
    throw InputError(
        "--save adds a test to a problem, and none is named; take the input from --json");
  return options;
}

/// A class, the submissions that are named, or else the declared ones.
StressReport stress_many(const classroom::GivenPaths& paths, classroom::Assignment& assignment,
                         std::vector<grade::Submission> submissions,
                         const language::Language* language, const stress::StressOptions& options,
                         evaluate::Context& context) {
  Problem& problem = assignment.exercises[0].problem;
  classroom::Unpacker unpacker(context.languages, context.store.scratch());
  std::vector<StressedSubmission> left_out;
  if (paths.class_files) {
    for (const auto& [submission, fault] :
         classroom::programs_of_class(paths, assignment, unpacker, language, context)) {
      if (submission.language != nullptr) submissions.push_back(submission);
      if (submission.language == nullptr) left_out.push_back({submission.name, fault});
    }
  } else if (submissions.empty()) {
    const auto is_other = [](const DeclaredSubmission& each) { return !each.source.is_reference; };
    const auto skip = [&](const DeclaredSubmission& each, const std::string& why) {
      left_out.push_back({each.name, why});
    };
    submissions =
        grade::submissions_of(grade::runnable_submissions(problem, context, is_other, skip));
    if (submissions.empty() && left_out.empty())
      throw InputError(problem.name +
                       " declares no submission but its reference; name one after the problem");
  }
  StressReport report = stress::stress_all(problem, submissions, options, context);
  report.submissions.insert(report.submissions.end(), left_out.begin(), left_out.end());
  return report;
}

ExitCode run_stress(const Arguments& arguments) {
  Destinations destinations(arguments);
  const language::Languages languages(config_folder());
  const bool has_problem = !lacks_problem(arguments, languages);
  const stress::StressOptions options = stress_options(arguments, has_problem);
  const classroom::GivenPaths paths{
      .submissions = {arguments.operands.begin() + (has_problem ? 1 : 0), arguments.operands.end()},
      .class_files = arguments.value("class")};
  if (paths.class_files && !paths.submissions.empty())
    throw InputError("give either submissions or --class, not both");
  if (options.worst && paths.submissions.size() != 1)
    throw InputError("--worst takes exactly one submission");

  classroom::Assignment assignment;
  Problem& problem = assignment.exercises.emplace_back().problem;
  problem =
      has_problem
          ? open_problem(arguments, destinations)
          : stress::problem_without_tests("against " + arguments.value("reference").value_or(""));
  add_given_programs(arguments, problem);
  if (!has_problem) problem.judging.limits = options.limits.applied_to(problem.judging.limits);
  const language::Language* language = language_from(arguments, languages);
  std::vector<grade::Submission> submissions;
  submissions.reserve(paths.submissions.size());
  for (const std::string& path : paths.submissions)
    submissions.push_back(grade::find_submission(path, problem, languages, language));

  StressReport report = run_job(
      arguments, languages,
      classroom::folders_to_hide(paths, assignment, paths.class_files.has_value()),
      [&](evaluate::Context& context) {
        return submissions.size() == 1
                   ? stress::stress_test(problem, submissions[0], options, context)
                   : stress_many(paths, assignment, submissions, language, options, context);
      });
  report.command = repeating_command(arguments, options.seed);
  print_warnings(problem.warnings);
  print_warnings(report.setting.warnings);
  if (!report.save_error.empty()) print_note(report.save_error);
  destinations.deliver(report::json_fields(report), report::format_stress(report));
  if (!report.save_error.empty()) return report.is_save_error_ours ? kJudgeError : kBadInput;
  if (std::ranges::count(report.submissions, Verdict::kJE, &StressedSubmission::verdict) > 0)
    return kJudgeError;
  const auto has_failed = [](const StressedSubmission& each) { return each.failure.has_value(); };
  return report.failure || std::ranges::any_of(report.submissions, has_failed) ? kFault : kSuccess;
}

}  // namespace

Command stress_command() {
  return {"stress",
          "[PROBLEM] [SUBMISSION...]",
          0,
          SIZE_MAX,
          "Find and shrink an input on which a submission fails",
          "  judge stress testdata/move-blocks solution.py\n"
          "  judge stress problem wrong.cpp --for 5m --save\n"
          "  judge stress problem --class download.zip\n"
          "  judge stress problem solution.cpp --worst time\n"
          "  judge stress fast.cpp --reference slow.py --generator \"gen.py 8 {seed}\"\n",
          with_common_options(with_submission_options(
              {{"for", "TIME", "how long to search (default: 60s, or no limit with --cases)"},
               {"cases", "N", "try at most N inputs on each submission"},
               {"seed", "N",
                "repeat the search with this seed (default: a random one, or 1 with no problem)"},
               {"save", "", "add the failing inputs to the problem as tests"},
               {"class", "PATH", "a folder or archive of a whole class, in place of SUBMISSION"},
               {"worst", "WHAT", "time or memory"},
               {"no-guidance", "", "try only random inputs"},
               {"reference", "FILE", "the right solution; with --generator, no problem is needed"},
               {"generator", "COMMAND",
                "a source file and its arguments; {seed} is replaced, or else comes last"},
               {"validator", "FILE",
                "a program that accepts valid inputs, so that they can be changed and shrunk"},
               {"checker", "FILE", "a testlib checker, where there are several right answers"}})),
          run_stress};
}

}  // namespace judge::cli
