#pragma once

#include <optional>
#include <vector>

#include "base/file_writer.hpp"
#include "base/files.hpp"
#include "cli/command.hpp"
#include "model/gradebook.hpp"

namespace judge {

/// What is written for the students themselves: --feedback, --gradescope and --explain.
class Handouts {
 public:
  static std::vector<Option> options();

  /// Checks the options and paths at once.
  explicit Handouts(const Arguments& arguments);

  [[nodiscard]] bool is_wanted() const { return feedback_ || gradescope_; }
  [[nodiscard]] std::optional<Duration> explain_for() const { return explain_for_; }

  /// Throws InputError if so many students do not fit the paths that were given.
  void require_room(std::size_t students) const;

  void write(const Gradebook& book, const FileWriter& writer) const;

 private:
  [[nodiscard]] bool is_gradescope_one_file() const;

  std::optional<fs::path> feedback_;
  std::optional<fs::path> gradescope_;
  FileWriter::Stale stale_;  // only the whole class tells that a student has gone
  std::optional<Duration> explain_for_;
};

}  // namespace judge
