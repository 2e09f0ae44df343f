#include "cli/handouts.hpp"

#include <unistd.h>

#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "report/feedback.hpp"
#include "report/feedback_archive.hpp"

namespace judge::cli {
namespace {

constexpr std::chrono::seconds kUsualExplainTime{5};

/// It need not exist yet.
void require_writable_folder(const char* option, const fs::path& given, const fs::path& folder) {
  std::error_code ignored;
  fs::path nearest = fs::absolute(folder.empty() ? "." : folder);
  while (!fs::exists(nearest, ignored) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  if (given.empty() || !fs::is_directory(nearest, ignored) ||
      access(nearest.c_str(), W_OK | X_OK) < 0)
    throw InputError(fmt::format("{} {}: {} is no folder that can be written", option,
                                 given.string(), nearest.string()));
}

/// Where a file system ignores case, one student's file may have replaced another's.
void require_distinct(const fs::path& folder, const std::vector<OutputFile>& files) {
  std::map<std::string, fs::path> seen;
  for (const OutputFile& file : files) {
    const fs::path path = folder / file.name;
    const auto [twin, is_new] = seen.emplace(lower_case(file.name.native()), path);
    if (is_new || !fs::equivalent(twin->second, path)) continue;
    fs::remove(path);
    throw InputError(fmt::format("{} and {} are one file here; give the students ids with --roster",
                                 twin->second.string(), path.string()));
  }
}

void require_apart(const classroom::WorkPaths& work, const std::string& option,
                   const fs::path& output) {
  for (fs::path path = real_path(output); path.has_relative_path(); path = path.parent_path()) {
    if (const auto found = work.find(path); found != work.end()) {
      throw InputError(fmt::format("--{}: {} would be among {}; write outside it", option,
                                   output.string(), found->second));
    }
  }
}

/// Throws InputError unless the option's file could be written, outside the students' work.
void require_own_file(const Arguments& arguments, const std::string& option,
                      const classroom::WorkPaths& work, const FileWriter& writer) {
  const fs::path path = arguments.value(option).value_or("");
  require_apart(work, option, path);
  require_writable_folder(("--" + option).c_str(), path, path.parent_path());
  writer.require_replaceable(path);
  for (const char* other : {"report", "feedback", "gradescope", "upload"}) {
    for (const std::string& taken : arguments.values(other)) {
      if (other != option && real_path(taken) == real_path(path))
        throw InputError(fmt::format("--{} and --{} both write {}; give one another name", option,
                                     other, taken));
    }
  }
}

}  // namespace

std::vector<Option> GradeUpload::options() {
  return {{"upload", "FILE",
           "write the roster's own file with the grades filled in, for Moodle or Canvas"},
          {"column", "NAME", "the assignment in Canvas's gradebook, by its title or number"}};
}

void GradeUpload::check_usage(const Arguments& arguments) {
  if (arguments.has("upload") && !arguments.has("roster"))
    throw InputError(
        "--upload fills in Moodle's grading worksheet or Canvas's gradebook; give that as --roster "
        "FILE");
  if (arguments.has("column") && !arguments.has("upload"))
    throw InputError("--column is for --upload; give that too");
}

GradeUpload::GradeUpload(const Arguments& arguments, const classroom::Assignment& assignment,
                         const classroom::WorkPaths& work, const FileWriter& writer,
                         const std::optional<classroom::Roster>& roster)
    : writer_(writer), path_(arguments.value("upload").value_or("")) {
  if (!arguments.has("upload")) return;
  require_own_file(arguments, "upload", work, writer);
  sheet_.emplace(roster ? *roster : classroom::load_roster(arguments.value("roster").value_or("")),
                 arguments.value("column").value_or(assignment.column), assignment.name);
}

std::string GradeUpload::write(Gradebook& book) const {
  if (!sheet_) return "";
  const classroom::GradeSheet::Filled filled = sheet_->fill(book);
  writer_.write(path_, [&](const ChunkSink& sink) { sink(filled.text); });
  book.warnings.insert(book.warnings.end(), filled.warnings.begin(), filled.warnings.end());
  return printable(fmt::format("\n{} has {}\n", path_, filled.summary));
}

std::vector<Option> Handouts::options() {
  return {{"feedback", "PATH",
           "write a page for each student, with no hidden data, into a folder or into a .zip for "
           "Moodle or Canvas"},
          {"gradescope", "PATH",
           "write results.json: PATH if it ends in .json, else one for each student in PATH"},
          {"explain", "",
           "add to those a small input that the student fails on; in a class, also search the "
           "accepted"},
          {"explain-for", "TIME", "how long to search for each student (default: 5s)"}};
}

Handouts::Handouts(const Arguments& arguments, const classroom::WorkPaths& work,
                   const FileWriter& writer)
    : work_(work),
      writer_(writer),
      stale_(arguments.has("class") ? FileWriter::Stale::kRemove : FileWriter::Stale::kKeep) {
  for (const char* option : {"report", "feedback", "gradescope"}) {
    for (const std::string& path : arguments.values(option)) require_apart(work, option, path);
  }
  for (const std::string& path : arguments.values("report")) reports_.insert(real_path(path));
  if (const auto path = arguments.value("feedback"); path && lower_case(*path).ends_with(".zip")) {
    require_own_file(arguments, "feedback", work, writer);
    archive_ = *path;
  } else if (path) {
    require_writable_folder("--feedback", *path, *path);
    folders_.push_back({*path, "feedback", ".html", [](const Gradebook& book, std::size_t student) {
                          return report::feedback_page(book, student, report::Audience::kStudent);
                        }});
  }
  if (const std::optional<fs::path> path = arguments.value("gradescope")) {
    if (lower_case(path->extension().native()) == ".json") results_file_ = path;
    require_writable_folder("--gradescope", *path, results_file_ ? path->parent_path() : *path);
    if (!results_file_)
      folders_.push_back({*path, "gradescope", "/results.json", report::gradescope_json});
  }
  if (!arguments.has("explain") && !arguments.has("explain-for")) return;
  if (!is_wanted() && !arguments.has("class"))
    throw InputError(
        "--explain adds to the students' pages; give --feedback DIR or --gradescope PATH too");
  explain_for_ = kUsualExplainTime;
  read_option(arguments, "explain-for", parse_duration, explain_for_);
}

void Handouts::require_free(const char* option, const fs::path& file) const {
  require_apart(work_, option, file);
  writer_.require_replaceable(file);
  if (reports_.contains(real_path(file))) {
    throw InputError(fmt::format("--{} and --report both write {}; give the report another name",
                                 option, file.string()));
  }
}

void Handouts::require_room(const std::vector<Student>& students) const {
  for (const Folder& folder : folders_) {
    std::vector<fs::path> files;
    for (const std::string& name : report::file_names_for(students))
      require_free(folder.option, folder.path / files.emplace_back(name + folder.ending));
    writer_.require_updatable(folder.path, folder.option, files);
  }
  if (!results_file_) return;
  require_free("gradescope", *results_file_);
  if (students.size() == 1) return;
  throw InputError(
      fmt::format("--gradescope {}: one file holds one student and there are {}; give a folder",
                  results_file_->string(), students.size()));
}

void Handouts::write(const Gradebook& book) const {
  for (const Folder& folder : folders_) {
    std::vector<OutputFile> files;
    for (const std::string& name : report::file_names_for(book.students))
      files.push_back(
          OutputFile::of_text(name + folder.ending, folder.text_for(book, files.size())));
    writer_.update_folder(folder.path, folder.option, files, stale_);
    require_distinct(folder.path, files);
  }
  if (archive_)
    writer_.write(*archive_, [&](const ChunkSink& sink) { sink(report::feedback_archive(book)); });
  if (results_file_)
    writer_.write(*results_file_,
                  [&](const ChunkSink& sink) { sink(report::gradescope_json(book, 0)); });
}

}  // namespace judge::cli
