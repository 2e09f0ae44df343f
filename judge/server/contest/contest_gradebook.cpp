#include "server/contest/contest_gradebook.hpp"

#include <tuple>

#include <fmt/core.h>

#include "classroom/marking.hpp"
#include "classroom/similarity/similar.hpp"
#include "grade/for_pages.hpp"
#include "server/contest/members.hpp"
#include "server/queue/result_document.hpp"

namespace judge::server {
namespace {

/// Less is rounding.
constexpr double kLeastGain = 1e-5;

auto merit_of(const ContestEntry& entry) {
  const SubmissionRecord& record = entry.record;
  const bool is_open =
      record.status != SubmissionStatus::kFinished || record.verdict == Verdict::kJE;
  const bool is_full =
      !is_open && record.verdict == Verdict::kAC && record.score >= record.max_score;
  return std::tuple(is_full, is_open, is_open ? 0 : record.score, record.verdict != Verdict::kCE);
}

/// Fills in one problem's part, a student at a time.
class ResultReader {
 public:
  ResultReader(const classroom::Exercise& exercise, const SubmissionRepository& repository,
               const language::Languages& languages, std::size_t works)
      : exercise_(exercise),
        repository_(repository),
        languages_(languages),
        works_(works),
        blank_(blank_report_of(exercise.problem.judging)) {
    const Judging& judging = exercise.problem.judging;
    results_ = {exercise.name,
                exercise.weight,
                {.problem = exercise.problem.name,
                 .limits = judging.limits,
                 .pass_fail = judging.pass_fail,
                 .is_interactive = judging.interactor() != nullptr}};
  }

  void add(const ContestEntry* entry) {
    SubmissionReport& report = results_.report.submissions.emplace_back(blank_);
    Work& work = results_.works.emplace_back();
    const std::string stored = entry == nullptr ? "" : repository_.payload_of(entry->record);
    if (entry == nullptr || stored.empty()) {
      work.status = WorkStatus::kMissing;
      report.message = "handed in nothing";
      return;
    }
    const GradePayload payload = grade_payload_from(stored);
    if (!payload.holds_outputs())
      work.sources = {
          {payload.file_name, replace_all(payload.decoded_source(languages_), "\r\n", "\n")}};
    grade::cut_sources(work.sources, works_);
    std::string document = repository_.result_of(entry->record);
    if (document.empty()) document = failure_document(payload, "it has not been judged yet");
    Report read = report_in(document, blank_);
    report = std::move(read.submissions[0]);
    if (report.verdict == Verdict::kJE) return;
    results_.report.limits.time = read.limits.time;  // which may have been inferred
    results_.report.sandbox = read.sandbox;
  }

  ProblemResults finish() {
    results_.was_compared = results_.works.size() > 1;
    if (results_.was_compared)
      results_.similar = classroom::find_similar(results_.works, exercise_.starter);
    return std::move(results_);
  }

 private:
  const classroom::Exercise& exercise_;
  const SubmissionRepository& repository_;
  const language::Languages& languages_;
  std::size_t works_;
  SubmissionReport blank_;
  ProblemResults results_;
};

/// Under IOI scoring, what the student's other submissions add to those that the gradebook shows.
std::vector<Adjustment> gains_from_merging(const ContestState& state, const Gradebook& book,
                                           std::size_t student) {
  std::vector<Adjustment> gains;
  const auto place = state.records->places.find(book.students[student].key);
  if (state.plan->scoring.mode != ScoringMode::kIoi || state.plan->rules().grades_latest ||
      place == state.records->places.end())
    return gains;
  const Standing& standing =
      *std::ranges::find(state.standings(Board::kLive), place->second, &Standing::team);
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    const Result result = book.result(student, book.problems[i]);
    if (const double gain = standing.cells[i].score - result.score;
        result.is_settled && gain > kLeastGain)
      gains.push_back(
          {gain, book.problems[i].name + ": groups that other submissions did better on"});
  }
  return gains;
}

/// The file may have been changed since, or be read in another time zone than the server's.
void warn_of_times(const ContestState& state, const SubmissionRepository& repository,
                   std::vector<std::string>& warnings) {
  if (timestamp_now() < state.records->last_end)
    warnings.emplace_back("the contest is not over for everybody");
  const std::size_t late =
      std::ranges::count_if(
          state.entries,
          [&](const auto& entry) { return state.contestant(entry->record.owner) != nullptr; }) -
      state.counted().size();
  const std::string times = fmt::format("from {} to {}", format_timestamp(state.plan->start),
                                        format_timestamp(state.plan->end));
  std::size_t early = 0;
  for (const std::string& problem : state.plan->problem_ids) {
    early += std::ranges::count_if(repository.list({.problem = problem, .limit = SIZE_MAX}),
                                   [&](const SubmissionRecord& record) {
                                     return record.created_at < state.plan->start &&
                                            state.contestant(record.owner) != nullptr;
                                   });
  }
  if (early > 0)
    warnings.push_back(fmt::format("left out {} that came before the start; the contest runs {}",
                                   count_of(early, "submission"), times));
  if (late > 0)
    warnings.push_back(fmt::format("left out {} that came after the end; the contest runs {}",
                                   count_of(late, "submission"), times));
  if (state.counted().empty())
    warnings.push_back(
        fmt::format("nothing was submitted {}; check the times, their zone and --data", times));
}

void warn_of_revisions(const ContestState& state, std::vector<std::string>& warnings) {
  for (const auto& served : state.records->revisions) {
    const std::size_t outdated =
        std::ranges::count_if(state.counted(), [&](const ContestState::Counted& each) {
          const SubmissionRecord& record = each.entry->record;
          return record.problem == served.first && each.entry->has_result &&
                 record.revision != served.second;
        });
    if (outdated == 0) continue;
    warnings.push_back(
        fmt::format("{} has changed since it judged {}; rejudge those that are outdated",
                    served.first, count_of(outdated, "submission")));
  }
}

void mark_members(const ContestState& state, const std::vector<classroom::ClassMember>& members,
                  Gradebook& book) {
  const classroom::Assignment& assignment = state.plan->assignment;
  const auto exceptions = classroom::exceptions_by_member(assignment.exceptions, members, true);
  book.is_marked = !assignment.exceptions_file.empty();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string question = members[i].student.marking.question;
    const std::vector<Adjustment> gains = gains_from_merging(state, book, i);
    Result earned = book.total(i);
    for (const Adjustment& gain : gains) earned.score += gain.points;
    Marking& marking = book.students[i].marking;
    marking = classroom::mark_student(earned, std::nullopt, {}, exceptions[i]);
    marking.adjustments.insert(marking.adjustments.begin(), gains.begin(), gains.end());
    if (!exceptions[i].score) marking.question = question;
    book.is_marked |= !question.empty() || !gains.empty();
  }
}

}  // namespace

std::vector<std::vector<const ContestEntry*>> graded_entries(const ContestState& state) {
  std::vector graded(state.records->contestants.size(),
                     std::vector<const ContestEntry*>(state.plan->problem_ids.size()));
  for (const auto& [entry, team] : state.counted()) {
    const ContestEntry*& best = graded[team][entry->problem];
    if (best == nullptr || state.plan->rules().grades_latest || merit_of(*entry) >= merit_of(*best))
      best = entry;
  }
  return graded;
}

Gradebook contest_gradebook(const ContestState& state, const SubmissionRepository& repository,
                            const language::Languages& languages, const classroom::Roster* roster) {
  const classroom::Assignment& assignment = state.plan->assignment;
  Gradebook book{.title = assignment.name, .layout = "plain", .is_assignment = true};
  warn_of_times(state, repository, book.warnings);
  warn_of_revisions(state, book.warnings);
  const std::vector<classroom::ClassMember> members = members_of(state, roster, book.warnings);
  if (members.empty())
    throw InputError(
        "there is no contestant yet; make tokens with --roster or \"judge token add\"");
  for (const classroom::ClassMember& member : members) book.students.push_back(member.student);
  const auto graded = graded_entries(state);
  for (std::size_t problem = 0; problem < assignment.exercises.size(); ++problem) {
    ResultReader reader(assignment.exercises[problem], repository, languages,
                        members.size() * assignment.exercises.size());
    for (const Student& student : book.students) {
      const auto place = state.records->places.find(student.key);
      reader.add(place == state.records->places.end() ? nullptr : graded[place->second][problem]);
    }
    book.problems.push_back(reader.finish());
  }
  mark_members(state, members, book);
  return book;
}

}  // namespace judge::server
