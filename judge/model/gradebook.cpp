#include "model/gradebook.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace judge {
namespace {

double to_millionths(double score) {
  return std::round(score * 1e6) / 1e6;
}

std::string first_line_of(std::string_view text) {
  text = trim(text);
  return std::string(text.substr(0, text.find('\n')));
}

/// The first line that speaks of an error, since most compilers begin with where it is.
std::string gist_of_log(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    const std::string lower = lower_case(line);
    if (lower.find("error") != std::string::npos || lower.find("undefined") != std::string::npos)
      return std::string(trim(line));
  }
  return first_line_of(log);
}

std::string reason_for(const SubmissionReport& submission) {
  if (!submission.message.empty()) return first_line_of(submission.message);
  if (submission.verdict == Verdict::kCE) return gist_of_log(submission.compile_log);
  const TestReport* test = deciding_test(submission);
  return test == nullptr ? "" : test->name + ": " + first_line_of(test->message);
}

}  // namespace

std::string_view name_of(Standing standing) {
  constexpr std::array kNames{"graded", "missing", "ambiguous", "unreadable"};
  return kNames.at(static_cast<std::size_t>(standing));
}

std::string_view Result::label() const {
  return standing == Standing::kGraded || verdict == Verdict::kJE ? code_of(verdict)
                                                                  : name_of(standing);
}

Result Gradebook::result(std::size_t student, const Sheet& sheet) const {
  const SubmissionReport& submission = sheet.report.submissions[student];
  const Standing standing = sheet.works[student].standing;
  Result result{standing, submission.verdict, submission.score, submission.max_score,
                standing <= Standing::kMissing && submission.verdict != Verdict::kJE};
  if (!sheet.weight) return result;
  result.score =
      result.max_score > 0 ? to_millionths(*sheet.weight * result.score / result.max_score) : 0;
  result.max_score = *sheet.weight;
  return result;
}

Result Gradebook::total(std::size_t student) const {
  Result total{.standing = Standing::kMissing, .verdict = Verdict::kAC};
  bool lacks_some = false;
  for (const Sheet& sheet : sheets) {
    const Result part = result(student, sheet);
    total.score = to_millionths(total.score + part.score);
    total.max_score = to_millionths(total.max_score + part.max_score);
    total.is_settled &= part.is_settled;
    if (total.standing <= Standing::kMissing && part.standing != Standing::kMissing)
      total.standing = part.standing;
    lacks_some |= part.standing != Standing::kGraded;
    if (part.verdict == Verdict::kJE ||
        (total.verdict == Verdict::kAC && part.standing == Standing::kGraded))
      total.verdict = part.verdict;
  }
  if (lacks_some && total.verdict == Verdict::kAC)
    total.verdict = total.standing == Standing::kGraded ? Verdict::kPC : Verdict::kSkip;
  return total;
}

std::string Gradebook::languages(std::size_t student) const {
  std::vector<std::string> ids;
  for (const Sheet& sheet : sheets) {
    const std::string& id = sheet.report.submissions[student].language;
    if (!id.empty() && std::ranges::count(ids, id) == 0) ids.push_back(id);
  }
  return join(ids, " ");
}

std::string Gradebook::path(std::size_t student) const {
  return sheets[0].report.submissions[student].path;
}

std::vector<std::string> Gradebook::reasons(std::size_t student) const {
  if (total(student).standing == Standing::kMissing && sheets.size() > 1 &&
      sheets[0].report.submissions[student].message ==
          sheets[1].report.submissions[student].message)
    return {sheets[0].report.submissions[student].message};
  std::vector<std::string> reasons;
  for (const Sheet& sheet : sheets) {
    const std::string reason = reason_for(sheet.report.submissions[student]);
    if (!reason.empty()) reasons.push_back(is_assignment ? sheet.name + ": " + reason : reason);
  }
  return reasons;
}

std::vector<std::string> Gradebook::notes(std::size_t student) const {
  std::vector<std::string> notes = students[student].notes;
  for (const Sheet& sheet : sheets) {
    const std::string prefix = is_assignment ? sheet.name + ": " : "";
    if (!sheet.works[student].note.empty()) notes.push_back(prefix + sheet.works[student].note);
    for (const std::string& note : sheet.report.submissions[student].notes)
      notes.push_back(prefix + note);
  }
  return notes;
}

Gradebook gradebook_of(Report report) {
  Gradebook book{.title = report.problem, .warnings = report.warnings};
  for (const SubmissionReport& submission : report.submissions)
    book.students.push_back({.name = submission.path});
  book.sheets.push_back({.name = book.title,
                         .report = std::move(report),
                         .works = std::vector<Work>(book.students.size())});
  return book;
}

}  // namespace judge
