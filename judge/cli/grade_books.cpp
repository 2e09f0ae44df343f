#include "cli/grade_books.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/history.hpp"
#include "classroom/layout.hpp"
#include "classroom/names.hpp"
#include "cli/common_options.hpp"
#include "cli/grade_paths.hpp"
#include "language/collect.hpp"

namespace judge {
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

void close_book(Gradebook& book, const Arguments& arguments, const std::string& subject,
                Store& store) {
  for (const Sheet& sheet : book.sheets) {
    for (const std::string& warning : sheet.report.warnings)
      book.warnings.push_back(book.is_assignment ? sheet.name + ": " + warning : warning);
  }
  compare_with_last_run(book, subject, store);
  book.reuses = arguments.has("reuse");
  if (!book.reuses) book.changes.reset();
}

LayoutHints hints_for(const Arguments& arguments, const Assignment& assignment,
                      const Roster& roster) {
  LayoutHints hints;
  for (const RosterEntry& student : roster.students) hints.site_ids.insert(student.site_id);
  for (const Exercise& exercise : assignment.exercises) {
    if (!assignment.file.empty()) hints.problems.push_back(exercise.name);
    hints.not_students.push_back(real_path(exercise.problem.origin.archive.empty()
                                               ? exercise.problem.origin.folder
                                               : exercise.problem.origin.archive));
  }
  for (const char* option : {"roster", "starter"}) {
    if (!arguments.has(option)) continue;
    for (const std::string& path : arguments.options.at(option))
      hints.not_students.push_back((real_path(path) / "").parent_path());
  }
  return hints;
}

std::vector<fs::path> folders_to_hide(const Arguments& arguments, const Assignment& assignment) {
  std::vector<std::string> given;
  for (std::size_t i = 1; i < arguments.operands.size(); ++i) {
    if (students_link(arguments, i, assignment.exercises).empty())
      given.push_back(arguments.operands[i]);
  }
  for (const char* option : {"class", "feedback", "gradescope"}) {
    if (const auto path = arguments.value(option)) given.push_back(*path);
  }
  std::set<fs::path> folders;
  for (const std::string& path : given) {
    const fs::path real = real_path(path);
    folders.insert(fs::is_regular_file(real) ? real.parent_path() : real);
  }
  std::vector<fs::path> hidden = fewer_folders(std::move(folders));
  for (const Exercise& exercise : assignment.exercises)
    std::ranges::copy(folders_of(exercise.problem), std::back_inserter(hidden));
  return hidden;
}

ClassFiles operands_as_class(const Arguments& arguments, const std::vector<Exercise>& exercises) {
  ClassFiles files{.layout = "plain"};
  for (std::size_t i = 1; i < arguments.operands.size(); ++i) {
    const std::string& given = arguments.operands[i];
    if (const fs::path link = students_link(arguments, i, exercises); !link.empty()) {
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

ClassFiles read_class(const Arguments& arguments, const Assignment& assignment,
                      const Roster& roster, Unpacker& unpacker) {
  const auto path = arguments.value("class");
  if (!path) return operands_as_class(arguments, assignment.exercises);
  ClassFiles files = find_submitters(*path, unpacker, hints_for(arguments, assignment, roster));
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

/// Otherwise everyone on it would get 0.
void require_a_match(const std::string& file, const Roster& roster, const std::vector<ClassMember>& members,
                     const std::string& advice) {
  std::vector<std::string> enrolled;
  std::vector<std::string> unlisted;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (i < roster.students.size() && !members[i].items.empty()) return;
    (i < roster.students.size() ? enrolled : unlisted).push_back(members[i].student.name);
  }
  throw InputError(fmt::format(
      "the roster {} matches nobody: it has {}, and the work is by {}; {}", file,
      list_some(enrolled), list_some(unlisted),
      advice.empty() ? "give this class's roster, or put those names into a \"username\" column"
                     : advice));
}

NamedSubmission named_submission(const Arguments& arguments, std::size_t operand,
                                 const std::vector<Exercise>& exercises, const Languages& languages) {
  const fs::path path = arguments.operands[operand];
  fs::path link = students_link(arguments, operand, exercises);
  if (link.empty() && is_folder(path) && !is_declared(path, exercises)) {
    for (const fs::path& file : list_program_files(path, Author::kSetter)) {
      if (fs::is_symlink(path / file) && languages.by_extension(file) != nullptr)
        link = path / file;
    }
  }
  if (link.empty()) return {submission_from(arguments, path, exercises[0].problem, languages)};
  return {{{.path = path}},
          link.string() + ": it is a link, and those are not followed; name the file itself"};
}

void warn_of_unlisted(Gradebook& book, const std::vector<ClassMember>& members, std::size_t enrolled) {
  std::vector<std::string> names;
  for (std::size_t i = enrolled; enrolled > 0 && i < members.size(); ++i)
    names.push_back(members[i].student.name);
  if (names.empty()) return;
  book.warnings.push_back(
      fmt::format("not on the roster, and graded in rows of their own: {}; to join one to its "
                  "student, put that "
                  "name into a \"username\" column",
                  list_some(names)));
}

}  // namespace

Gradebook grade_operands(const Arguments& arguments, Assignment& assignment,
                         const GradebookOptions& options, const Languages& languages,
                         const Handouts& handouts) {
  Exercise& exercise = assignment.exercises[0];
  Gradebook book{.title = exercise.name};
  std::vector<NamedSubmission> submissions;
  std::set<fs::path> folders;
  for (std::size_t i = 1; i < arguments.operands.size(); ++i) {
    const fs::path path = arguments.operands[i];
    submissions.push_back(named_submission(arguments, i, assignment.exercises, languages));
    if (submissions.back().fault.empty()) folders.insert(real_path(path.parent_path()));
    book.students.push_back({.name = path, .key = real_path(path)});
  }
  handouts.require_room(book.students);
  std::vector<fs::path> hidden = fewer_folders(std::move(folders));
  std::ranges::copy(folders_of(exercise.problem), std::back_inserter(hidden));
  ProgressLine progress;
  Context context(languages, context_options(arguments, hidden, progress));
  book.sheets.push_back(grade_named(exercise, submissions, options, context));
  close_book(book, arguments, subject_of(exercise.problem), context.store);
  return book;
}

Gradebook grade_class(const Arguments& arguments, Assignment& assignment,
                      const GradebookOptions& options, const Languages& languages,
                      const Handouts& handouts) {
  const Roster roster =
      arguments.has("roster") ? load_roster(*arguments.value("roster")) : Roster();
  const std::vector<fs::path> hidden = folders_to_hide(arguments, assignment);
  ProgressLine progress;
  Context context(languages, context_options(arguments, hidden, progress));
  context.progress({"reading", 0, 1, assignment.name});
  Unpacker unpacker(languages, context.store.scratch());
  ClassFiles files = read_class(arguments, assignment, roster, unpacker);
  const std::vector<ClassMember> members = match_roster(std::move(files.submitters), roster.students);
  if (const auto file = arguments.value("roster"))
    require_a_match(*file, roster, members, unpacker.advice_on_names());
  Gradebook book{.title = assignment.name,
                 .layout = files.layout,
                 .is_assignment = !assignment.file.empty(),
                 .warnings = roster.warnings};
  if (!files.left_out.empty())
    book.warnings.push_back("left out as nobody's: " + list_some(files.left_out));
  warn_of_unlisted(book, members, roster.students.size());
  for (const ClassMember& member : members) book.students.push_back(member.student);
  handouts.require_room(book.students);
  book.sheets = grade_members(assignment, members, unpacker, options, context);
  if (std::string advice = unpacker.advice_on_names(); !advice.empty())
    book.warnings.push_back(std::move(advice));
  close_book(book, arguments,
             book.is_assignment ? real_path(assignment.file).native()
                                : subject_of(assignment.exercises[0].problem),
             context.store);
  return book;
}

}  // namespace judge
