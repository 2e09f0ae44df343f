#include "classroom/grade_students.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/attempts.hpp"
#include "classroom/choose_program.hpp"
#include "classroom/missed_failures.hpp"
#include "classroom/names.hpp"
#include "classroom/similarity/similar.hpp"
#include "classroom/typing.hpp"
#include "formats/lock_file.hpp"
#include "grade/for_pages.hpp"
#include "grade/time_limit.hpp"
#include "language/collect.hpp"
#include "language/notebook.hpp"
#include "language/outputs.hpp"
#include "language/sources.hpp"
#include "model/score.hpp"

namespace judge::classroom {
namespace {

/// Copies the chosen files, so that the compiler sees those alone and under their own names.
grade::Submission stage(const ChosenProgram& chosen, Unpacker& unpacker) {
  const fs::path folder = unpacker.new_folder();
  const std::vector<SourceFile>& sources = chosen.work.sources;
  const bool is_alone = sources.size() == 1;
  // A name may have grown too long on its way to UTF-8.
  const auto path_of = [&](const SourceFile& file) {
    return folder /
           (is_alone && file.name.size() > NAME_MAX ? chosen.language->source_name : file.name);
  };
  for (const SourceFile& file : sources) {
    fs::create_directories(path_of(file).parent_path());
    if (fs::exists(path_of(file)))
      throw fs::filesystem_error("", std::make_error_code(std::errc::file_exists));
    write_all(create_file(path_of(file), 0600), file.text, "to the cache");
  }
  return {{.path = is_alone ? path_of(sources[0]) : folder,
           .author = Author::kContestant,
           .entry = is_alone ? "" : sources[0].name},
          chosen.language,
          chosen.shown_path};
}

/// One student's part in one problem, before it is graded.
struct Entry {
  ChosenProgram chosen;
  grade::Submission submission;
};

Entry entry_for(const NamedSubmission& named, bool keeps_sources) {
  const grade::Submission& submission = named.submission;
  const fs::path& path = submission.source.path;
  if (!named.fault.empty())
    return {{.work = {WorkStatus::kUnreadable}, .reason = named.fault, .shown_path = path}};
  Entry entry{{.shown_path = path}, submission};
  if (keeps_sources) entry.chosen.work.sources = grade::sources_of(submission);
  if (!is_folder(path) || submission.language == &language::outputs_language()) return entry;
  const std::vector<SourceFile> sources = grade::sources_of(submission);
  for (const fs::path& file : language::list_program_files(path, Author::kContestant)) {
    const bool is_read =
        language::is_notebook(file)
            ? std::ranges::count(sources, file.native(), &SourceFile::name) > 0
            : submission.language->is_source(file) || submission.language->is_header(file);
    if (!is_read) entry.chosen.passed_over.add(readable_name(file.native()), true);
  }
  return entry;
}

/// Nothing if the student has handed in no output for any test, and so perhaps a program.
std::optional<Entry> entry_of_outputs(const std::vector<SubmittedFile>& files,
                                      const Exercise& exercise, Unpacker& unpacker) {
  std::optional<Entry> entry;
  for (const SubmittedFile& file : files) {
    const bool is_wanted = exercise.patterns.empty() || is_meant_for(exercise, file);
    if (!is_wanted || !language::names_a_test(exercise.problem.judging, file.plain_name)) continue;
    if (!file.fault.empty()) {
      return Entry{{.work = {WorkStatus::kUnreadable},
                    .reason = abbreviate(file.name, 100) + ": " + file.fault}};
    }
    if (!entry) {
      entry = {{.shown_path = file.shown_path},
               {{.path = unpacker.new_folder(), .author = Author::kContestant},
                &language::outputs_language(),
                file.shown_path}};
    }
    const fs::path copy = entry->submission.source.path / file.plain_name;
    fs::create_directories(copy.parent_path());
    fs::copy_file(file.path, copy, fs::copy_options::overwrite_existing);
  }
  return entry;
}

Entry prepare_entry(const std::vector<SubmittedFile>& files, const Exercise& exercise,
                    Unpacker& unpacker, const GradebookOptions& options,
                    const language::Languages& languages) {
  Entry entry;
  try {
    if (exercise.problem.judging.is_output_only()) {
      std::vector<SubmittedFile> latest = files;
      std::ignore = drop_replaced_files(latest, [](const SubmittedFile&) { return true; });
      if (auto outputs = entry_of_outputs(latest, exercise, unpacker)) return std::move(*outputs);
    }
    entry.chosen = choose_program(files, exercise, languages, options.language);
    if (entry.chosen.work.status != WorkStatus::kGraded) return entry;
    if (options.language == nullptr) {
      entry.chosen.language = &language::preferred_language(
          *entry.chosen.language, exercise.problem.judging.preferred_languages, languages);
    }
    entry.submission = stage(entry.chosen, unpacker);
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    entry.chosen = {{.status = WorkStatus::kUnreadable},
                    "its files cannot be laid out together: " + error.code().message()};
  }
  return entry;
}

bool is_meant_for_any(const std::vector<Exercise>& exercises, const SubmittedFile& file) {
  return std::ranges::any_of(exercises,
                             [&](const Exercise& each) { return is_meant_for(each, file); });
}

/// Sources that no problem has taken may be a missing one under the wrong name.
void note_stray_sources(const std::vector<SubmittedFile>& files,
                        const std::vector<Exercise>& exercises, const std::vector<Work*>& works,
                        const language::Languages& languages) {
  const auto missing = std::ranges::find(works, WorkStatus::kMissing, &Work::status);
  if (missing == works.end()) return;
  std::set<fs::path> used;
  for (const Work* work : works) {
    for (const SourceFile& file : work->sources) used.insert(fs::path(file.name).filename());
  }
  std::vector<std::string> strays;
  for (const SubmittedFile& file : files) {
    if (languages.by_extension(file.name) != nullptr &&
        !used.contains(fs::path(file.plain_name).filename()) && !is_meant_for_any(exercises, file))
      strays.push_back(file.name);
  }
  if (!strays.empty()) (*missing)->note = "perhaps misnamed: " + list_some(strays);
}

/// What a student with no program gets.
SubmissionReport blank_report(const Problem& problem) {
  SubmissionReport report{.verdict = Verdict::kCE, .groups = blank_groups(problem.judging)};
  score(problem.judging, false, report);
  report.verdict = Verdict::kSkip;
  return report;
}

/// Adds what is known of the files to the result of their program.
void review(const Entry& entry, const SubmissionReport& blank, Work& work,
            SubmissionReport& report) {
  const ChosenProgram& chosen = entry.chosen;
  const bool is_staged = chosen.language != nullptr;
  const std::string name = is_staged ? work.sources[0].name : chosen.shown_path;
  if (is_staged)
    report.compile_log =
        replace_all(report.compile_log, entry.submission.source.path.native(), name);
  if (report.verdict != Verdict::kAC)
    report.notes.insert(report.notes.end(), chosen.notes.begin(), chosen.notes.end());
  if (std::string doubt = chosen.passed_over.doubt(report, name); !doubt.empty()) {
    work.status = WorkStatus::kAmbiguous;
    report.verdict = blank.verdict;
    report.groups = blank.groups;
    report.message = std::move(doubt);
  } else if (std::string note = chosen.passed_over.note(report); !note.empty()) {
    report.notes.push_back(std::move(note));
  }
}

/// What further runs show of each submission. They change no result.
std::vector<Work> look_closer(const GradedProblem& graded, const GradebookOptions& options,
                              ProblemResults& results) {
  std::vector<Work> works(graded.submissions.size());
  if (options.explain_for) explain_failures(graded, *options.explain_for, results.report, works);
  if (options.explain_for && options.searches_accepted)
    find_missed_failures(graded, *options.explain_for, results, works);
  if (options.grading.keeps_samples) find_typing_places(graded, results.report, works);
  return works;
}

ProblemResults grade_entries(Exercise& exercise, std::vector<Entry> entries,
                             const GradebookOptions& options, evaluate::Context& context) {
  Problem& problem = exercise.problem;
  const SubmissionReport blank = blank_report(problem);
  if (exercise.weight && blank.max_score == kUnbounded) {
    throw InputError(
        fmt::format("{}: {} has no full score for a weight to stand for; remove the weight",
                    exercise.place, quote(exercise.name)));
  }
  std::vector<grade::Submission> submissions;
  for (const Entry& entry : entries) {
    if (entry.submission.language != nullptr) submissions.push_back(entry.submission);
  }
  execute::TaskGroup ahead(context.pool);
  grade::compile_ahead(problem.judging, submissions, context, ahead);
  evaluate::PreparedProblem prepared = evaluate::prepare(problem, context);
  ahead.cancel();
  // Timing wants a quiet machine, and changes the problem.
  if (problem.authoring.timing.is_inferred) ahead.wait();
  grade::infer_time_limit(problem, prepared, context);
  formats::warn_of_stale_lock(problem, prepared);
  grade::GradeOptions grading = options.grading;
  grading.test.limits = options.limits.applied_to(problem.judging.limits);
  ProblemResults results{exercise.name, exercise.weight,
                         grade::grade(problem, prepared, submissions, grading, context)};
  if (grading.keeps_evidence) grade::keep_whole_inputs(prepared, results.report);
  std::vector<Work> findings =
      look_closer({problem, prepared, submissions, context}, options, results);

  std::vector<SubmissionReport> reports = std::exchange(results.report.submissions, {});
  std::vector<std::size_t> students;  // of the submissions
  for (Entry& entry : entries) {
    Work& work = results.works.emplace_back(std::move(entry.chosen.work));
    if (entry.submission.language != nullptr) {
      Work& found = findings[students.size()];
      work.explanation = std::move(found.explanation);
      work.missed_failure = std::move(found.missed_failure);
      work.typing = std::move(found.typing);
      review(entry, blank, work,
             results.report.submissions.emplace_back(std::move(reports[students.size()])));
      students.push_back(results.works.size() - 1);
    } else {
      SubmissionReport& report = results.report.submissions.emplace_back(blank);
      report.path = entry.chosen.shown_path;
      report.message = entry.chosen.reason;
    }
  }
  for (std::size_t i = 0; results.offered_tests && i < results.offered_tests->size(); ++i) {
    for (std::size_t& caught : (*results.offered_tests)[i].catches) caught = students[caught];
  }
  results.was_compared = options.compares && entries.size() > 1;
  if (!results.was_compared) return results;
  context.progress({"comparing", 0, 1, exercise.name});
  results.similar = find_similar(results.works, exercise.starter);
  return results;
}

}  // namespace

ProblemResults grade_named(Exercise& exercise, const std::vector<NamedSubmission>& submissions,
                           const GradebookOptions& options, evaluate::Context& context) {
  std::vector<Entry> entries;
  for (const NamedSubmission& named : submissions) {
    entries.push_back(entry_for(named, options.keeps_sources || options.compares));
    grade::cut_sources(entries.back().chosen.work.sources, submissions.size());
  }
  return grade_entries(exercise, std::move(entries), options, context);
}

std::vector<NamedSubmission> choose_programs(const Exercise& exercise,
                                             const std::vector<ClassMember>& members,
                                             Unpacker& unpacker, const language::Language* language,
                                             evaluate::Context& context) {
  std::vector<NamedSubmission> programs(members.size());
  context.pool.for_each(members.size(), [&](std::size_t index) {
    const ClassMember& member = members[index];
    const Entry entry = prepare_entry(unpacker.files_of(member.items), exercise, unpacker,
                                      {.language = language}, context.languages);
    programs[index] = entry.submission.language != nullptr
                          ? NamedSubmission{entry.submission}
                          : NamedSubmission{{.name = member.student.name}, entry.chosen.reason};
  });
  return programs;
}

std::vector<ProblemResults> grade_members(Assignment& assignment,
                                          const std::vector<ClassMember>& members,
                                          Unpacker& unpacker, const GradebookOptions& options,
                                          evaluate::Context& context) {
  std::vector<Exercise>& exercises = assignment.exercises;
  std::vector<std::vector<Entry>> entries(exercises.size(), std::vector<Entry>(members.size()));
  std::atomic<std::size_t> done = 0;
  context.pool.for_each(members.size(), [&](std::size_t member) {
    context.progress({"reading", done++, members.size(), members[member].student.name});
    const std::vector<SubmittedItem>& items = members[member].items;
    const std::vector<SubmittedFile> files = unpacker.files_of(items);
    std::vector<Work*> works;
    for (std::size_t exercise = 0; exercise < exercises.size(); ++exercise) {
      Entry& entry = entries[exercise][member];
      entry = prepare_entry(files, exercises[exercise], unpacker, options, context.languages);
      if (items.empty()) entry.chosen.reason = "handed in nothing";
      if (!items.empty() && entry.chosen.shown_path.empty())
        entry.chosen.shown_path = items[0].shown_path;
      // What another problem takes was not passed over.
      for (const SubmittedFile& file : std::exchange(entry.chosen.others, {})) {
        if (!is_meant_for_any(exercises, file)) entry.chosen.passed_over.add(file.name, false);
      }
      grade::cut_sources(entry.chosen.work.sources, members.size() * exercises.size());
      works.push_back(&entry.chosen.work);
    }
    note_stray_sources(files, exercises, works, context.languages);
  });
  std::vector<ProblemResults> problems;
  problems.reserve(exercises.size());
  for (std::size_t exercise = 0; exercise < exercises.size(); ++exercise)
    problems.push_back(
        grade_entries(exercises[exercise], std::move(entries[exercise]), options, context));
  return problems;
}

}  // namespace judge::classroom
