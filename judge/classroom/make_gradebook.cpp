#include "classroom/make_gradebook.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"
#include "classroom/layout.hpp"
#include "classroom/names.hpp"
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

/// The same however the problem was named.
std::string subject_of(const Problem& problem) {
  return real_path(!problem.origin.archive.empty() ? problem.origin.archive
                   : !problem.origin.file.empty()  ? problem.origin.file
                                                   : problem.origin.folder);
}

/// Fills in the book's changes since the last run that was recorded under `subject`, and records
/// its totals for the next. A total that is not settled is neither listed nor recorded.
void compare_with_last_run(Gradebook& book, const std::string& subject, Store& store) {
  using Scores = std::map<std::string, double>;  // by a hash of the student's key
  // Beyond so many, those of students who are not in this run are forgotten.
  constexpr std::size_t kMostRecordedScores = 10'000;
  const std::string key = sha256_hex("scores 1 " + subject);
  const Scores before = deserialise<Scores>(store.recall(key).value_or("")).value_or(Scores());
  Scores after = before.size() > kMostRecordedScores ? Scores() : before;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const Result total = book.total(i);
    const std::string student = sha256_hex(book.students[i].key).substr(0, 24);
    if (const auto known = before.find(student); known != before.end()) {
      if (!book.changes) book.changes.emplace();
      if (total.is_settled && known->second != total.score)
        book.changes->push_back({i, known->second, total.score});
    }
    if (total.is_settled) after[student] = total.score;
  }
  if (after != before) store.remember(key, serialise(after));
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
  Unpacker unpacker(context.languages, context.store.scratch());
  ClassFiles files = read_class(paths, assignment, roster, unpacker);
  const std::vector<ClassMember> members =
      match_roster(std::move(files.submitters), roster.students);

  Gradebook book{.title = assignment.name,
                 .layout = files.layout,
                 .is_assignment = !assignment.file.empty(),
                 .warnings = roster.warnings};
  if (!files.left_out.empty())
    book.warnings.push_back("left out as nobody's: " + list_some(files.left_out));
  for (const ClassMember& member : members) book.students.push_back(member.student);
  if (paths.roster)
    check_roster(*paths.roster, roster.students.size(), members, unpacker.advice_on_names(), book);
  options.on_students(book.students);

  book.problems = grade_members(assignment, members, unpacker, options, context);
  if (std::string advice = unpacker.advice_on_names(); !advice.empty())
    book.warnings.push_back(std::move(advice));
  finish_gradebook(book, assignment, options, context.store);
  return book;
}

}  // namespace judge::classroom
