#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/report.hpp"

namespace judge {

struct Student {
  std::string name;
  std::string id;   // the roster's, else the course site's
  std::string key;  // the same in every run, with or without a roster
  bool is_late = false;
  std::vector<std::string> notes;  // for the teacher alone
};

/// Whether there was a program to judge. With kAmbiguous and kUnreadable a person must decide.
enum class WorkStatus { kGraded, kMissing, kAmbiguous, kUnreadable };

/// "graded", "missing", ….
[[nodiscard]] std::string_view name_of(WorkStatus status);

struct SourceFile {
  std::string name;
  std::string text;  // UTF-8 with LF
  bool is_cut = false;
};

/// What a student handed in for one problem. The reason for any other status than kGraded is the
/// message of its SubmissionReport.
struct Work {
  WorkStatus status = WorkStatus::kGraded;
  std::vector<SourceFile> sources;  // the main file first
  std::string note;                 // on how the files were chosen
  std::optional<Counterexample> explanation;
};

struct LineRange {
  std::size_t file = 0;  // among the work's sources
  std::size_t first = 1;
  std::size_t last = 1;
};

struct Passage {
  LineRange left;
  LineRange right;
};

/// Two works that a person may want to compare.
struct SimilarPair {
  std::size_t left = 0;  // among the students
  std::size_t right = 0;
  double similarity = 0;  // from 0 to 1
  std::vector<Passage> passages;
};

/// One problem's part of a gradebook. Its submissions and works are in the students' order.
struct ProblemResults {
  std::string name;
  std::optional<double> weight;  // what a full score adds to the total, if not that score itself
  Report report;
  std::vector<Work> works;
  std::vector<SimilarPair> similar;  // the strongest first
  bool was_compared = false;
};

struct ScoreChange {
  std::size_t student = 0;
  double before = 0;
  double after = 0;
};

/// A student's result on one problem, or on all.
struct Result {
  WorkStatus status = WorkStatus::kGraded;
  Verdict verdict = Verdict::kSkip;
  double score = 0;
  double max_score = 0;
  bool is_settled = true;  // not if the judge failed or a person must decide

  /// The verdict's code, or the status if nothing ran.
  [[nodiscard]] std::string_view label() const;
};

/// The results of some students on one problem or more.
struct Gradebook {
  std::string title;
  std::string layout;  // of the class's files; empty for submissions that were named one by one
  bool is_assignment = false;
  std::vector<Student> students;
  std::vector<ProblemResults> problems;
  std::vector<std::string> warnings;
  bool reuses = false;
  std::optional<std::vector<ScoreChange>> changes;  // since the last whole run, if it is known

  /// Weighted.
  [[nodiscard]] Result result(std::size_t student, const ProblemResults& problem) const;
  [[nodiscard]] Result total(std::size_t student) const;

  /// Of the student's works, each once.
  [[nodiscard]] std::string languages(std::size_t student) const;
  /// Of the first thing that the student handed in.
  [[nodiscard]] std::string path(std::size_t student) const;

  /// Why the student has no full score, on one line for each problem. It may quote hidden tests.
  [[nodiscard]] std::vector<std::string> reasons(std::size_t student) const;

  /// The student's notes and those on the works.
  [[nodiscard]] std::vector<std::string> notes(std::size_t student) const;
};

}  // namespace judge
