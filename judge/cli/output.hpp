#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/file_writer.hpp"
#include "cli/command.hpp"
#include "model/problem.hpp"

namespace judge::cli {

/// To standard output, as it is.
void print(std::string_view text);

/// A line or more to standard error, made printable.
void print_note(std::string_view text);

void print_warnings(const std::vector<std::string>& warnings);

enum class ReportFormat { kJson, kCsv, kJunit, kHtml };

/// Where a command's result goes: standard output, and the files of --report.
class Destinations {
 public:
  enum class Formats { kJsonOnly, kAll };

  static std::vector<Option> options();

  /// Checks the files at once, so that a long run does not end in a mistyped path.
  explicit Destinations(const Arguments& arguments, Formats formats = Formats::kJsonOnly);

  /// Keeps all that the command writes off the problem's files. Throws if a report would hit one.
  void protect(const Problem& problem);
  void protect(const fs::path& input);

  [[nodiscard]] const FileWriter& writer() const { return writer_; }

  [[nodiscard]] bool wants(ReportFormat format) const;

  /// Prints the JSON under --json and else the `text`, and writes the report files.
  void deliver(const std::function<std::string()>& json, std::string_view text) const;

  /// The same with a document for each format.
  void deliver_all(const std::map<ReportFormat, Producer>& documents, std::string_view text) const;

 private:
  void check_files() const;

  bool wants_json_;
  FileWriter writer_;
  std::vector<std::pair<std::string, ReportFormat>> files_;
};

}  // namespace judge::cli
