
#include <algorithm>
#include <functional>
#include <optional>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/grade_sheet.hpp"
#include "classroom/make_gradebook.hpp"
#include "classroom/missed_failures.hpp"
#include "cli/common_options.hpp"
#include "cli/handouts.hpp"
#include "cli/job.hpp"
#include "report/documents.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

ExitCode exit_code_for(const Gradebook& book) {
  ExitCode code = kSuccess;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const Verdict verdict = book.total(i).verdict;
    if (verdict == Verdict::kJE) return kJudgeError;
    if (verdict != Verdict::kAC) code = kFault;
  }
  return code;
}

void check_usage(const Arguments& arguments) {
  const bool has_submissions = arguments.operands.size() > 1;
  if (has_submissions == arguments.has("class")) {
    throw InputError(has_submissions ? "give either submissions or --class, not both"
                                     : "too few operands; name a submission after the problem, or "
                                       "give --class DIR_OR_ARCHIVE");
  }
  if (arguments.has("class") && arguments.options.at("class").size() > 1)
    throw InputError(
        "--class is given twice; put the downloads into one folder, or grade each alone");
  for (const char* option : {"roster", "files", "exceptions", "upload", "save-tests"}) {
    if (has_submissions && arguments.has(option))
      throw InputError(fmt::format(
          "--{} is for a class; give --class DIR_OR_ARCHIVE in place of the submissions", option));
  }
  GradeUpload::check_usage(arguments);
}

void adapt_exercises(const Arguments& arguments, classroom::Assignment& assignment) {
  if (arguments.has("files") && !assignment.file.empty())
    throw InputError("--files is for one problem; give each its \"files\" in " +
                     assignment.file.string());
  for (classroom::Exercise& exercise : assignment.exercises) {
    if (arguments.has("time-limit")) exercise.problem.authoring.timing.is_inferred = false;
    exercise.only_prefers_patterns = arguments.has("files");
    if (arguments.has("files")) exercise.patterns = arguments.options.at("files");
    for (const std::string& path : arguments.values("starter"))
      classroom::add_starter(exercise, path);
  }
}

classroom::GivenPaths given_paths(const Arguments& arguments) {
  classroom::GivenPaths paths{
      .submissions = {arguments.operands.begin() + 1, arguments.operands.end()},
      .class_files = arguments.value("class"),
      .roster = arguments.value("roster"),
      .starter = arguments.values("starter")};
  for (const char* option : {"feedback", "gradescope"}) {
    if (const auto path = arguments.value(option)) paths.outputs.push_back(*path);
  }
  return paths;
}

classroom::GradebookOptions gradebook_options(const Arguments& arguments,
                                              const Destinations& destinations,
                                              const Handouts& handouts,
                                              const language::Languages& languages) {
  const bool has_page = destinations.wants(report::Format::kHtml);
  return {
      .grading = {.extra_tests =
                      arguments.has("all") ? grade::ExtraTests::kAll : grade::ExtraTests::kNone,
                  .series = "grade",
                  .is_afresh = !arguments.has("reuse"),
                  .keeps_transcripts = arguments.has("transcript"),
                  .keeps_evidence = has_page,
                  .keeps_samples = handouts.is_wanted(),
                  .lends_cores = true},
      .limits = limits_from(arguments),
      .on_students = [&](const std::vector<Student>& students) { handouts.require_room(students); },
      .language = language_from(arguments, languages),
      .compares = has_page || arguments.has("class") || arguments.has("starter"),
      .keeps_sources = has_page || handouts.is_wanted(),
      .explain_for = handouts.explain_for(),
      .searches_accepted = arguments.has("class"),
      .uploads = arguments.has("upload")};
}

/// A file that cannot be written must cost neither the printed result nor the other files.
std::optional<ExitCode> failure_of(const std::function<void()>& write) {
  try {
    write();
    return std::nullopt;
  } catch (const InputError& error) {
    print_note(error.what());
    return kBadInput;
  } catch (const std::runtime_error& error) {
    print_note(fmt::format("judge error: {}", error.what()));
    return kJudgeError;
  }
}

ExitCode run_grade(const Arguments& arguments) {
  check_usage(arguments);
  Destinations destinations(arguments, Destinations::Formats::kAll);
  classroom::Assignment assignment = classroom::load_assignment(arguments.operands[0]);
  adapt_exercises(arguments, assignment);
  if (const auto file = arguments.value("exceptions")) classroom::set_exceptions(assignment, *file);
  if (!assignment.time_zone.empty()) classroom::set_time_zone(assignment.time_zone);
  for (const classroom::Exercise& exercise : assignment.exercises)
    destinations.protect(exercise.problem);
  for (const fs::path& file : {assignment.file, assignment.exceptions_file}) {
    if (!file.empty()) destinations.protect(file);
  }
  const classroom::GivenPaths paths = given_paths(arguments);
  const classroom::WorkPaths work = classroom::work_paths(paths, assignment.exercises);
  const Handouts handouts(arguments, work, destinations.writer());
  const GradeUpload upload(arguments, assignment, work, destinations.writer());
  const language::Languages languages(config_folder());
  const classroom::GradebookOptions options =
      gradebook_options(arguments, destinations, handouts, languages);
  // On Gradescope a student who uploads the wrong file must be told, and not stop the command.
  const bool is_class =
      arguments.has("class") || arguments.has("gradescope") || !assignment.file.empty();

  Gradebook book = run_job(
      arguments, languages, classroom::folders_to_hide(paths, assignment, is_class),
      [&](evaluate::Context& context) {
        if (arguments.has("save-tests"))
          std::ranges::for_each(classroom::save_offered_tests(assignment, context), print_note);
        return is_class ? classroom::grade_class(paths, assignment, options, context)
                        : classroom::grade_submissions(paths, assignment, options, context);
      });

  std::string uploaded;
  const std::optional<ExitCode> upload_failure = failure_of([&] { uploaded = upload.write(book); });
  print_warnings(book.warnings);
  const bool verbose = arguments.has("verbose");
  const auto text = [&] {
    return is_class ? report::format_gradebook(book, verbose) + uploaded
                    : report::format_report(book.problems[0].report, verbose) +
                          report::format_afterword(book, verbose);
  };
  const std::optional<ExitCode> reports_failure =
      failure_of([&] { destinations.deliver_all(book, arguments.has("json") ? "" : text()); });
  if (reports_failure && arguments.has("json")) report::write_json(book, print);
  return failure_of([&] { handouts.write(book); })
      .value_or(reports_failure.value_or(upload_failure.value_or(exit_code_for(book))));
}

}  // namespace

Command grade_command() {
  std::vector<Option> options{
      {"all", "", "also run the tests that cannot change the result"},
      {"reuse", "", "take stored results where nothing changed, and list changed scores"},
      {"class", "PATH", "a folder or archive of a whole class, in place of SUBMISSION"},
      {"roster", "FILE", "a CSV of the class, which adds those who handed in nothing"},
      {"exceptions", "FILE", "a YAML file of extensions and of scores set by hand"},
      {"files", "PATTERN", "the file to grade where a student has such a one; may be repeated"},
      {"starter", "PATH", "code given to all, which does not count as similar; may be repeated"}};
  std::ranges::copy(GradeUpload::options(), std::back_inserter(options));
  std::ranges::copy(Handouts::options(), std::back_inserter(options));
  options.push_back(
      {"save-tests", "", "first add the tests that --explain last offered to the problem"});
  options.push_back({"transcript", "", "record what is said in an interactive problem"});
  options.push_back({"verbose,v", "", "show every test and the compiler's warnings"});
  return {
      "grade",
      "PROBLEM SUBMISSION...",
      1,
      SIZE_MAX,
      "Compile, run, check and score submissions, or a whole class",
      "  judge grade testdata/move-logs solution.cpp\n"
      "  judge grade problem/judge.yaml students/*.py --all --report marks.json\n"
      "  judge grade problem folder-of-sources --language pypy --time-limit 5s\n"
      "  judge grade problem --class download.zip --roster class.csv --report marks.csv\n"
      "  judge grade assignment.yaml --class download.zip --roster grades.csv --upload filled.csv\n"
      "  judge grade assignment.yaml --class repos --reuse --report marks.html --feedback pages\n",
      with_common_options(with_submission_options(std::move(options))),
      run_grade};
}

}  // namespace judge::cli
