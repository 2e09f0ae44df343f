#include <fmt/core.h>

#include "classroom/grade_sheet.hpp"
#include "cli/common_options.hpp"
#include "cli/handouts.hpp"
#include "cli/output.hpp"
#include "cli/server_options.hpp"
#include "report/terminal.hpp"
#include "server/contest/contest.hpp"
#include "server/contest/contest_gradebook.hpp"
#include "server/storage/data_folder.hpp"

namespace judge::cli {
namespace {

ExitCode run_results(const Arguments& arguments) {
  if (arguments.has("upload") && !arguments.has("roster"))
    throw InputError(
        "--upload fills in Moodle's grading worksheet or Canvas's gradebook; give that as --roster "
        "FILE");
  if (arguments.has("column") && !arguments.has("upload"))
    throw InputError("--column is for --upload; give that too");
  Destinations destinations(arguments, Destinations::Formats::kAll);
  server::ContestPlan plan = server::load_contest_plan(arguments.operands[0]);
  if (const auto file = arguments.value("exceptions"))
    classroom::set_exceptions(plan.assignment, *file);
  for (const classroom::Exercise& exercise : plan.assignment.exercises)
    destinations.protect(exercise.problem);
  server::DataFolder::require_existing(data_folder_from(arguments));
  server::DataFolder data(data_folder_from(arguments));
  const classroom::WorkPaths own{{data.path(), "the server's data"}};
  const Handouts handouts(arguments, own, destinations.writer());
  std::optional<classroom::Roster> roster;
  std::optional<classroom::GradeSheet> sheet;
  if (const auto file = arguments.value("roster")) roster = classroom::load_roster(*file);
  if (roster && arguments.has("upload")) {
    require_own_file(arguments, "upload", own, destinations.writer());
    sheet.emplace(*roster, arguments.value("column").value_or(plan.assignment.column),
                  plan.assignment.name);
  }

  Gradebook book =
      server::contest_gradebook(*server::Contest(data.database(), std::move(plan)).state(),
                                server::SubmissionRepository(data.database()),
                                language::Languages(config_folder()), roster ? &*roster : nullptr);
  handouts.require_room(book.students);
  const std::string uploaded = sheet ? write_upload(*sheet, arguments.value("upload").value_or(""),
                                                    destinations.writer(), book)
                                     : "";
  print_warnings(book.warnings);
  destinations.deliver_all(
      book, arguments.has("json")
                ? ""
                : report::format_gradebook(book, arguments.has("verbose")) + uploaded);
  handouts.write(book);
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    if (book.total(i).verdict == Verdict::kJE) return kJudgeError;
  }
  return kSuccess;
}

}  // namespace

Command results_command() {
  std::vector<Option> options{
      data_option(),
      {"feedback", "PATH",
       "write a page for each student, with no hidden data, into a folder or a .zip"},
      {"roster", "FILE", "the CSV that the tokens were made from, for its order and for --upload"},
      {"upload", "FILE",
       "write the roster's own file with the grades filled in, for Moodle or Canvas"},
      {"column", "NAME", "the assignment in Canvas's gradebook, by its title or number"},
      {"exceptions", "FILE", "a YAML file of scores set by hand"},
      {"encoding", "NAME", "of files that are not UTF-8, such as cp949"},
      {"allow-path", "PATH",
       "let the problems read this, outside their repository; may be repeated"},
      {"report", "FILE", "also write FILE.html, .csv, .json or .xml (JUnit); may be repeated"},
      {"json", "", "print one JSON document and nothing else"},
      {"verbose,v", "", "show every test and the compiler's warnings"}};
  return {"results",
          "CONTEST",
          1,
          1,
          "Make the gradebook of a contest or an exam from a server's data",
          "  judge results exam.yaml\n"
          "  judge results exam.yaml --data /srv/judge --report marks.html --feedback pages\n"
          "  judge results exam.yaml --roster grades.csv --upload filled.csv\n",
          std::move(options),
          run_results};
}

}  // namespace judge::cli
