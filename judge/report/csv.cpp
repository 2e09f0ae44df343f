#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "report/csv_writer.hpp"
#include "report/documents.hpp"

namespace judge::report {
namespace {

;

const std::vector<std::string> kFindingColumns{"check", "level", "code", "subject", "message"};
const std::vector<std::string> kMutantColumns{"line",   "column", "kind", "change",
                                              "status", "test",   "input"};

/// Each row starts with the cells of `first`.
void add_rows(CsvWriter& csv, const std::vector<std::string>& first,
              const Verification& verification) {
  for (const CheckReport& check : verification.checks) {
    if (check.findings.empty())
      csv.texts(first)
          .texts({check.title, check.was_run ? "ok" : "skipped", "", "", check.summary})
          .end_row();
    for (const Finding& finding : check.findings) {
      csv.texts(first)
          .text(check.title)
          .text(finding.level == Finding::Level::kError ? "error" : "warning");
      csv.texts({finding.code, finding.subject, finding.message}).end_row();
    }
  }
}

void add_rows(CsvWriter& csv, const std::vector<std::string>& first, const MutationReport& report) {
  for (const MutantReport& mutant : report.mutants) {
    csv.texts(first)
        .number(static_cast<double>(mutant.line))
        .number(static_cast<double>(mutant.column));
    csv.text(mutant.kind).text(mutant.change).text(name_of(mutant.status)).text(mutant.test);
    csv.text(mutant.proof ? mutant.proof->input : "").end_row();
  }
}

/// A part may be called like another column.
std::vector<std::string> gradebook_headings(const Gradebook& book) {
  const std::vector<std::string> last{"language", "late", "path", "reason", "notes"};
  std::vector<std::string> headings{"student", "id", "status", "verdict", "score", "max_score"};
  if (book.is_marked) headings.insert(headings.end(), {"penalty", "final_score", "adjustments"});
  const std::vector<std::string> first = headings;
  const auto add = [&](const std::string& name, const char* kind) {
    const bool is_taken = std::ranges::count(first, name) + std::ranges::count(last, name) > 0;
    headings.push_back(is_taken ? kind + name : name);
  };
  for (const ProblemResults& problem : book.problems) {
    if (book.is_assignment) {
      add(problem.name, "problem ");
    } else if (!problem.report.submissions.empty()) {
      for (const GroupReport& group : problem.report.submissions[0].groups)
        add(group.name, "group ");
    }
  }
  headings.insert(headings.end(), last.begin(), last.end());
  return headings;
}

void write_parts(CsvWriter& csv, const Gradebook& book, const ProblemResults& problem,
                 std::size_t student) {
  const Result result = book.result(student, problem);
  if (book.is_assignment) return void(csv.number(result.score, result.is_settled));
  for (const GroupReport& group : problem.report.submissions[student].groups) {
    if (group.max_score > 0 && !problem.report.pass_fail) {
      csv.number(group.score, result.is_settled);
    } else {
      csv.text(code_of(group.verdict));
    }
  }
}

}  // namespace

void write_csv(const Gradebook& book, const ChunkSink& sink) {
  CsvWriter csv;
  csv.texts(gradebook_headings(book)).end_row();
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const Student& student = book.students[i];
    const Result total = book.total(i);
    csv.text(student.name).text(student.id).text(name_of(total.status));
    csv.text(total.verdict == Verdict::kSkip ? "" : code_of(total.verdict));
    csv.number(total.score, total.is_settled).number(total.max_score);
    if (book.is_marked) {
      const Result last = book.final_result(i);
      csv.number(student.marking.penalty, last.is_settled).number(last.score, last.is_settled);
      csv.text(join(book.adjustments(i), " | "));
    }
    for (const ProblemResults& problem : book.problems) write_parts(csv, book, problem, i);
    csv.text(book.languages(i)).text(student.is_late ? "late" : "").text(book.path(i));
    csv.text(join(book.reasons(i), " | ")).text(join(book.notes(i), " | ")).end_row();
  }
  sink(csv.take());
}

void write_csv(const Verification& verification, const ChunkSink& sink) {
  CsvWriter csv;
  csv.texts(kFindingColumns).end_row();
  add_rows(csv, {}, verification);
  sink(csv.take());
}

void write_csv(const MutationReport& report, const ChunkSink& sink) {
  CsvWriter csv;
  csv.texts(kMutantColumns).end_row();
  add_rows(csv, {}, report);
  sink(csv.take());
}

void write_csv(const SetResult<Verification>& set, const ChunkSink& sink) {
  CsvWriter csv;
  csv.text("problem").texts(kFindingColumns).end_row();
  for (const auto& entry : set.problems) {
    entry.result ? add_rows(csv, {entry.name}, *entry.result)
                 : csv.texts({entry.name, "package", "error", "", "", entry.error}).end_row();
  }
  sink(csv.take());
}

void write_csv(const SetResult<MutationReport>& set, const ChunkSink& sink) {
  CsvWriter csv;
  csv.text("problem").texts(kMutantColumns).end_row();
  for (const auto& entry : set.problems) {
    entry.result ? add_rows(csv, {entry.name}, *entry.result)
                 : csv.texts({entry.name, "", "", "", entry.error, "error", "", ""}).end_row();
  }
  sink(csv.take());
}

}  // namespace judge::report
