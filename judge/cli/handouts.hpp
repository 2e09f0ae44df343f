#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/file_writer.hpp"
#include "base/files.hpp"
#include "classroom/grade_sheet.hpp"
#include "classroom/make_gradebook.hpp"
#include "classroom/roster.hpp"
#include "cli/command.hpp"
#include "model/gradebook.hpp"

namespace judge::cli {

/// What is written for the students themselves: --feedback, --gradescope and --explain.
class Handouts {
 public:
  static std::vector<Option> options();

  /// Checks the options and paths at once. `work` and `writer` must outlive it.
  Handouts(const Arguments& arguments, const classroom::WorkPaths& work, const FileWriter& writer);

  [[nodiscard]] bool is_wanted() const { return !folders_.empty() || results_file_ || archive_; }
  [[nodiscard]] std::optional<Duration> explain_for() const { return explain_for_; }

  /// Throws InputError if these students' files could not be written, so call it before grading.
  void require_room(const std::vector<Student>& students) const;

  void write(const Gradebook& book) const;

 private:
  /// It gets a file for each student.
  struct Folder {
    fs::path path;
    const char* option;
    const char* ending;
    std::string (*text_for)(const Gradebook&, std::size_t student);
  };

  void require_free(const char* option, const fs::path& file) const;

  const classroom::WorkPaths& work_;
  const FileWriter& writer_;
  std::set<fs::path> reports_;  // real paths
  std::vector<Folder> folders_;
  std::optional<fs::path> results_file_;  // for Gradescope, of the only student
  std::optional<fs::path> archive_;       // of feedback, for a course site
  FileWriter::Stale stale_;               // only the whole class tells that a student has gone
  std::optional<Duration> explain_for_;
};

/// The roster's own file with the grades filled in: --upload and --column.
class GradeUpload {
 public:
  static std::vector<Option> options();

  /// Throws InputError if one of its options lacks another.
  static void check_usage(const Arguments& arguments);

  /// Checks the roster and the path at once. `writer` must outlive it. `roster` is that of
  /// --roster, if the caller has read it.
  GradeUpload(const Arguments& arguments, const classroom::Assignment& assignment,
              const classroom::WorkPaths& work, const FileWriter& writer,
              const std::optional<classroom::Roster>& roster = {});

  /// Adds its warnings to the book, and returns a line on what it wrote, if anything.
  [[nodiscard]] std::string write(Gradebook& book) const;

 private:
  const FileWriter& writer_;
  std::string path_;
  std::optional<classroom::GradeSheet> sheet_;
};

}  // namespace judge::cli
