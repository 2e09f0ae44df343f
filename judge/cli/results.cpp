#include <algorithm>

#include "classroom/roster.hpp"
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
  GradeUpload::check_usage(arguments);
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
  if (const auto file = arguments.value("roster")) roster = classroom::load_roster(*file);
  const GradeUpload upload(arguments, plan.assignment, own, destinations.writer(), roster);

  Gradebook book =
      server::contest_gradebook(*server::Contest(data.database(), std::move(plan)).state(),
                                server::SubmissionRepository(data.database()),
                                language::Languages(config_folder()), roster ? &*roster : nullptr);
  handouts.require_room(book.students);
  const std::string uploaded = upload.write(book);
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
      {"roster", "FILE", "a CSV of the class, for its order and for --upload"},
      {"exceptions", "FILE", "a YAML file of scores set by hand"},
      {"encoding", "NAME", "of files that are not UTF-8, such as cp949"},
      {"allow-path", "PATH",
       "let the problems read this, outside their repository; may be repeated"},
      {"report", "FILE", "also write FILE.html, .csv, .json or .xml (JUnit); may be repeated"},
      {"json", "", "print one JSON document and nothing else"},
      {"verbose,v", "", "show every test and the compiler's warnings"}};
  const std::vector<Option> upload = GradeUpload::options();
  options.insert(std::ranges::find(options, std::string_view("exceptions"), &Option::name),
                 upload.begin(), upload.end());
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
