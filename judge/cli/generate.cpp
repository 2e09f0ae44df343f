#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "evaluate/prepare.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "report/json.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostChangesShown = 20;

std::string list_changes(const std::vector<LockDifference>& changes) {
  std::string text;
  for (std::size_t i = 0; i < std::min(changes.size(), kMostChangesShown); ++i) {
    text += fmt::format("  {}: {}\n", changes[i].test, changes[i].change);
  }
  if (changes.size() > kMostChangesShown)
    text += fmt::format("  and {} more\n", changes.size() - kMostChangesShown);
  return text;
}

std::string describe_lock(bool is_check, bool existed, const std::vector<LockDifference>& changes) {
  if (changes.empty()) return "is up to date\n";
  if (!existed)
    return is_check ? "does not exist; run \"judge generate\" to create it\n" : "is created\n";
  return fmt::format("{} in {}:\n{}", is_check ? "differs" : "is updated",
                     count_of(changes.size(), "test"), list_changes(changes));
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
  const Problem problem = load_problem(arguments.operands[0]);
  destinations.protect(problem);
  const fs::path lock_file = lock_path(problem);
  const std::optional<Lock> recorded = problem.authoring.published_hashes
                                           ? problem.authoring.published_hashes
                                           : read_lock(lock_file);
  print_warnings(problem.warnings);
  const Languages languages(config_folder());

  ProgressLine progress;
  Context context(languages, context_options(arguments, folders_of(problem), progress));
  const PreparedProblem prepared = prepare(problem, context, /*is_afresh=*/is_check);
  progress.clear();
  const Lock lock = lock_of(prepared);
  const auto changes = compare_locks(recorded.value_or(Lock()), lock);
  if (out) {
    destinations.writer().update_folder(*out, "tests", files_of(prepared),
                                        FileWriter::Stale::kRemove);
  }
  // A package's own hashes are not ours to change, so they can only be checked.
  const bool only_compares = is_check || problem.authoring.published_hashes;
  if (!only_compares && !changes.empty() && problem.origin.archive.empty())
    replace_file(lock_file, format_lock(lock));

  std::string text = fmt::format("{}: built {}{}\n", problem.name, count_of(lock.size(), "test"),
                                 out ? " into " + *out : "");
  if (problem.origin.archive.empty() || only_compares) {
    text +=
        (problem.origin.archive.empty() ? lock_file : problem.origin.archive / lock_file.filename())
            .string() +
        ' ' + describe_lock(only_compares, recorded.has_value(), changes);
  }
  destinations.deliver([&] { return generate_json(problem.name, lock, changes); }, printable(text));
  return only_compares && !changes.empty() ? kFault : kSuccess;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "PROBLEM",
          1,
          1,
          "Build a problem's inputs and answers, and record their hashes in judge.lock",
          "  judge generate testdata/move-logs\n"
          "  judge generate testdata/move-logs --out tests\n"
          "  judge generate testdata/move-logs --check\n",
          with_common_options(
              {{"out", "DIR", "also write DIR/GROUP/NAME.in and .ans"},
               {"check", "", "build afresh, write nothing, and fail if judge.lock differs"}}),
          run_generate};
}

}  // namespace judge
