#include "classroom/make_gradebook.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/best_attempt.hpp"
#include "classroom/feedback_paths.hpp"
#include "classroom/layout.hpp"
#include "classroom/marking.hpp"
#include "classroom/names.hpp"
#include "classroom/score_changes.hpp"
#include "grade/find_submission.hpp"
#include "language/collect.hpp"

namespace judge::classroom {
namespace {

/// The compiler goes through all hidden folders for each submission, so very many give way to
/// their parents, short of those that hold the system's own files.
std::vector<fs::path> fewer_folders(std::set<fs::path> folders) {
  constexpr std::size_t kFew = 64;
  for (bool has_risen = true; has_risen && folders.size() > kFew;) {
    std::set<fs::path> parents;
    for (const fs::path& folder : folders) {
      const fs::path parent = folder.parent_path();
      const bool is_near_top =
          std::distance(parent.begin(), parent.end()) < (is_within(parent, "/usr") ? 4 : 3);
      parents.insert(is_near_top ? folder : parent);
    }
    has_risen = parents != folders;
    folders = std::move(parents);
  }
  return {folders.begin(), folders.end()};
}

/// Gathers the warnings, and compares the scores with those of the last run.
void finish_gradebook(Gradebook& book, const Assignment& assignment,
                      const GradebookOptions& options, Store& store) {
  for (const ProblemResults& problem : book.problems) {
    for (const std::string& warning : problem.report.warnings)
      book.warnings.push_back(book.is_assignment ? problem.name + ": " + warning : warning);
  }
  compare_with_last_run(book,
                        book.is_assignment ? real_path(assignment.file).native()
                                           : subject_of(assignment.exercises[0].problem),
                        store);
  book.reuses = !options.grading.is_afresh;
  if (!book.reuses) book.changes.reset();
}

LayoutHints hints_for(const GivenPaths& paths, const Assignment& assignment, const Roster& roster) {
  LayoutHints hints;
  for (const RosterEntry& student : roster.students) hints.site_ids.insert(student.site_id);
  for (const Exercise& exercise : assignment.exercises) {
    if (!assignment.file.empty()) hints.problems.push_back(exercise.name);
    hints.not_students.push_back(real_path(exercise.problem.origin.archive.empty()
                                               ? exercise.problem.origin.folder
                                               : exercise.problem.origin.archive));
  }
  std::vector<std::string> own = paths.starter;
  if (paths.roster) own.push_back(*paths.roster);
  if (!assignment.exceptions_file.empty()) own.push_back(assignment.exceptions_file);
  for (const std::string& path : own)
    hints.not_students.push_back((real_path(path) / "").parent_path());
  return hints;
}

ClassFiles submissions_as_class(const GivenPaths& paths, const std::vector<Exercise>& exercises) {
  ClassFiles files{.layout = "plain"};
  for (std::size_t i = 0; i < paths.submissions.size(); ++i) {
    const std::string& given = paths.submissions[i];
    if (const fs::path link = students_link(paths, i, exercises); !link.empty()) {
      const std::string name = readable_name(link.filename().native());
      files.submitters.push_back(
          {.name = stem_of(name), .key = fs::absolute(link), .items = {{link, name, given}}});
      continue;
    }
    const fs::path path = real_path(given);
    if (!is_folder(path)) std::ignore = open_user_file(given);
    const std::string name = readable_name(fs::canonical(path).filename().native());
    files.submitters.push_back({.name = is_folder(path) ? name : stem_of(name),
                                .key = path,
                                .items = {{path, is_folder(path) ? "" : name, given}}});
  }
  return files;
}

ClassFiles read_class(const GivenPaths& paths, const Assignment& assignment, const Roster& roster,
                      Unpacker& unpacker) {
  const auto path = paths.class_files;
  if (!path) return submissions_as_class(paths, assignment.exercises);
  ClassFiles files = find_submitters(*path, unpacker, hints_for(paths, assignment, roster));
  if (files.submitters.empty())
    throw InputError(
        fmt::format("{} holds no submission; give the folder or archive that has a file or folder "
                    "for each student",
                    *path));
  // A site's numbers name a student in any download; plain names may recur in another class.
  for (Submitter& submitter : files.submitters) {
    if (submitter.site_id.empty()) submitter.key = fs::canonical(*path).native() + submitter.key;
  }
  return files;
}

/// Warns of those who are not on it, and refuses one that matches nobody, since all on it would get
/// 0.
void check_roster(const std::string& file, std::size_t rows,
                  const std::vector<ClassMember>& members, const std::string& advice,
                  Gradebook& book) {
  std::vector<std::string> enrolled;
  std::vector<std::string> unlisted;
  bool has_match = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    has_match |= i < rows && !members[i].items.empty();
    (i < rows ? enrolled : unlisted).push_back(members[i].student.name);
  }
  if (!unlisted.empty())
    book.warnings.push_back(
        "not on the roster, and graded in rows of their own: " + list_some(unlisted) +
        "; to join one to its student, put that name into a \"username\" column");
  if (has_match) return;
  throw InputError(fmt::format(
      "the roster {} matches nobody: it has {}, and the work is by {}; {}", file,
      list_some(enrolled), list_some(unlisted),
      advice.empty() ? "give this class's roster, or put those names into a \"username\" column"
                     : advice));
}

/// Its grades would go to another assignment.
void require_own_worksheet(const Roster& roster, const std::vector<ClassMember>& members) {
  const auto other = std::ranges::find_if(members, &ClassMember::has_other_number);
  if (other == members.end() || roster.site != Roster::Site::kMoodle) return;
  throw InputError(fmt::format(
      "{}:{}: the download has another participant number for {}, so this worksheet is that of "
      "another assignment; download the two from one assignment's page",
      roster.file_name, other->row.line, quote(other->student.name)));
}

void mark_class(const std::vector<ClassMember>& members, const std::optional<LateRule>& rule,
                const std::vector<StudentException>& exceptions, Gradebook& book) {
  const std::vector<std::string> doubts = doubts_about(members);
  bool lacks_times = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Result earned = book.total(i);
    Marking marking = mark_student(earned, rule, members[i].hand_in, exceptions[i]);
    lacks_times |=
        !marking.question.empty() && earned.status == WorkStatus::kGraded && !exceptions[i].score;
    if (!doubts[i].empty() && !exceptions[i].score) marking.question = doubts[i];
    const std::vector<Adjustment>& on_attempts = members[i].student.marking.adjustments;
    marking.adjustments.insert(marking.adjustments.begin(), on_attempts.begin(), on_attempts.end());
    // A due date that the site has for this student alone is in none of its files.
    if (marking.penalty > 0 && members[i].hand_in.is_late == false && !exceptions[i].late.is_set())
      book.students[i].notes.emplace_back("the course site does not call it late");
    book.students[i].is_late |= marking.penalty > 0;
    book.students[i].marking = std::move(marking);
  }
  if (lacks_times) {
    book.warnings.push_back(fmt::format(
        "some penalties for lateness cannot be known. {}, give those students \"days_late\" or "
        "\"handed_in\" in the exceptions, or set \"days_if_unknown\" under \"late\"",
        book.layout == "moodle" ? "Give the grading worksheet as --roster"
                                : "Give --roster a column \"submitted at\""));
  }
}

NamedSubmission named_submission(const GivenPaths& paths, std::size_t index,
                                 const std::vector<Exercise>& exercises,
                                 const language::Languages& languages,
                                 const language::Language* language) {
  const fs::path path = paths.submissions[index];
  fs::path link = students_link(paths, index, exercises);
  if (link.empty() && is_folder(path) && !is_declared(path, exercises)) {
    for (const fs::path& file : language::list_program_files(path, Author::kSetter)) {
      if (fs::is_symlink(path / file) && languages.by_extension(file) != nullptr)
        link = path / file;
    }
  }
  if (link.empty())
    return {grade::find_submission(path, exercises[0].problem, languages, language)};
  return {{{.path = path}},
          link.string() + ": it is a link, and those are not followed; name the file itself"};
}

}  // namespace

std::vector<fs::path> folders_to_hide(const GivenPaths& paths, const Assignment& assignment,
                                      bool is_class) {
  std::set<fs::path> folders;
  const auto add = [&](const fs::path& path) {
    const fs::path real = real_path(path);
    folders.insert(fs::is_regular_file(real) ? real.parent_path() : real);
  };
  for (std::size_t i = 0; i < paths.submissions.size(); ++i) {
    const fs::path path = paths.submissions[i];
    if (students_link(paths, i, assignment.exercises).empty())
      add(is_class ? path : path.parent_path());
  }
  if (paths.class_files) add(*paths.class_files);
  if (is_class) std::ranges::for_each(paths.outputs, add);
  std::vector<fs::path> hidden = fewer_folders(std::move(folders));
  for (const Exercise& exercise : assignment.exercises)
    std::ranges::copy(folders_of(exercise.problem), std::back_inserter(hidden));
  return hidden;
}

Gradebook grade_submissions(const GivenPaths& paths, Assignment& assignment,
                            const GradebookOptions& options, evaluate::Context& context) {
  Exercise& exercise = assignment.exercises[0];
  Gradebook book{.title = exercise.name};
  std::vector<NamedSubmission> submissions;
  for (std::size_t i = 0; i < paths.submissions.size(); ++i) {
    submissions.push_back(
        named_submission(paths, i, assignment.exercises, context.languages, options.language));
    book.students.push_back({.name = paths.submissions[i], .key = real_path(paths.submissions[i])});
  }
  options.on_students(book.students);
  book.problems.push_back(grade_named(exercise, submissions, options, context));
  finish_gradebook(book, assignment, options, context.store);
  return book;
}

std::vector<NamedSubmission> programs_of_class(const GivenPaths& paths,
                                               const Assignment& assignment, Unpacker& unpacker,
                                               const language::Language* language,
                                               evaluate::Context& context) {
  const std::vector<ClassMember> members =
      match_roster(read_class(paths, assignment, {}, unpacker).submitters, {});
  return choose_programs(assignment.exercises[0], members, unpacker, language, context);
}

Gradebook grade_class(const GivenPaths& paths, Assignment& assignment,
                      const GradebookOptions& options, evaluate::Context& context) {
  const Roster roster = paths.roster ? load_roster(*paths.roster) : Roster();
  context.progress({"reading", 0, 1, assignment.name});
  const auto takes_outputs = [](const Exercise& each) {
    return each.problem.judging.is_output_only();
  };
  Unpacker unpacker(context.languages, context.store.scratch(),
                    std::ranges::any_of(assignment.exercises, takes_outputs));
  ClassFiles files = read_class(paths, assignment, roster, unpacker);
  std::vector<ClassMember> members = match_roster(std::move(files.submitters), roster.students);
  for (ClassMember& member : members) {
    if (files.layout == "canvas") member.hand_in.is_late = member.student.is_late;
  }

  Gradebook book{.title = assignment.name,
                 .layout = files.layout,
                 .is_assignment = !assignment.file.empty(),
                 .warnings = roster.warnings};
  if (!files.left_out.empty())
    book.warnings.push_back("left out as nobody's: " + list_some(files.left_out));
  for (const ClassMember& member : members) book.students.push_back(member.student);
  if (paths.roster)
    check_roster(*paths.roster, roster.students.size(), members, unpacker.advice_on_names(), book);
  if (options.uploads) require_own_worksheet(roster, members);
  const std::vector<StudentException> exceptions =
      exceptions_by_member(assignment.exceptions, members, paths.class_files.has_value());
  options.on_students(book.students);

  // The best attempt may be one that the site no longer holds.
  const std::vector<ClassMember> with_all_attempts = members;
  if (assignment.takes_best_attempt)
    keep_best_attempts(assignment, exceptions, members, unpacker, options, context);
  book.problems = grade_members(assignment, members, unpacker, options, context);
  // Submissions that are named one by one come with no times.
  const std::optional<LateRule> rule = paths.class_files ? assignment.late : std::nullopt;
  if (assignment.late && !rule) book.warnings.emplace_back("\"late\" applies only with --class");
  book.is_marked = rule || !assignment.exceptions_file.empty() || assignment.takes_best_attempt ||
                   options.uploads;
  if (book.is_marked) mark_class(members, rule, exceptions, book);
  name_feedback_files(with_all_attempts, roster, book);
  if (std::string advice = unpacker.advice_on_names(); !advice.empty())
    book.warnings.push_back(std::move(advice));
  finish_gradebook(book, assignment, options, context.store);
  return book;
}

}  // namespace judge::classroom
