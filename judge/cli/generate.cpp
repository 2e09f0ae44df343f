#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/set_job.hpp"
#include "formats/lock_file.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

/// Its name, unless that would lead elsewhere.
std::string folder_name_of(const classroom::Exercise& exercise) {
  const std::string& name = exercise.name;
  return name.empty() || name.starts_with('.') || name.find('/') != std::string::npos
             ? exercise.label
             : name;
}

ExitCode run_generate(const Arguments& arguments) {
  Destinations destinations(arguments);
  const bool is_check = arguments.has("check");
  const auto out = arguments.value("out");
  if (is_check && out) throw InputError("--check writes nothing, so it does not go with --out");
  if (out && (out->empty() || (fs::exists(*out) && !fs::is_directory(*out)))) {
    throw InputError(
        fmt::format("--out {} is not a folder; give a folder or a new name", quote(*out)));
  }
  classroom::Assignment assignment =
      open_assignment(arguments, destinations, classroom::Purpose::kCheck);
  if (assignment.file.empty()) {
    const Problem& problem = assignment.exercises[0].problem;
    print_warnings(problem.warnings);
    const Generation result = run_job(arguments, problem, [&](evaluate::Context& context) {
      return formats::generate_tests(problem, is_check, out, destinations.writer(), context);
    });
    destinations.deliver(report::json_fields(result), report::format_generation(result));
    return result.fails() ? kFault : kSuccess;
  }
  for (const classroom::Exercise& exercise : assignment.exercises)
    print_warnings(exercise.problem.warnings);
  const auto set = run_on_set<Generation>(
      arguments, assignment, [&](const classroom::Exercise& exercise, evaluate::Context& context) {
        const auto folder =
            out ? std::optional<std::string>(fs::path(*out) / folder_name_of(exercise))
                : std::nullopt;
        return formats::generate_tests(exercise.problem, is_check, folder, destinations.writer(),
                                       context);
      });
  destinations.deliver(report::json_fields(set), report::format_set(set));
  return exit_code_of(set);
}

}  // namespace

Command generate_command() {
  return {"generate",
          "PROBLEM",
          1,
          1,
          "Build the tests of a problem or a set, and record their hashes in judge.lock",
          "  judge generate testdata/move-logs\n"
          "  judge generate testdata/move-logs --out tests\n"
          "  judge generate testdata/move-logs --check\n",
          with_common_options(
              {{"out", "DIR",
                "also write DIR/GROUP/NAME.in and .ans; for a set, a DIR/PROBLEM for each"},
               {"check", "", "build afresh, write nothing, and fail if judge.lock differs"}}),
          run_generate};
}

}  // namespace judge::cli
