#include "cli/handouts.hpp"

#include <unistd.h>

#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common_options.hpp"
#include "report/feedback.hpp"

namespace judge::cli {
namespace {

constexpr std::chrono::seconds kUsualExplainTime{5};
constexpr auto kPageEnding = ".html";
constexpr auto kResultsEnding = "/results.json";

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

}  // namespace

std::vector<Option> Handouts::options() {
  return {{"feedback", "DIR", "write a page for each student, with no hidden data"},
          {"gradescope", "PATH",
           "write results.json: PATH if it ends in .json, else one for each student in PATH"},
          {"explain", "", "add to those a small input that the student fails on"},
          {"explain-for", "TIME", "how long to search for each student (default: 5s)"}};
}

Handouts::Handouts(const Arguments& arguments, const classroom::WorkPaths& work,
                   const FileWriter& writer)
    : work_(work),
      writer_(writer),
      feedback_(arguments.value("feedback")),
      gradescope_(arguments.value("gradescope")),
      stale_(arguments.has("class") ? FileWriter::Stale::kRemove : FileWriter::Stale::kKeep) {
  for (const char* option : {"report", "feedback", "gradescope"}) {
    for (const std::string& path : arguments.values(option)) work.require_apart(option, path);
  }
  for (const std::string& path : arguments.values("report")) reports_.insert(real_path(path));
  if (feedback_) require_writable_folder("--feedback", *feedback_, *feedback_);
  if (gradescope_)
    require_writable_folder("--gradescope", *gradescope_,
                            is_gradescope_one_file() ? gradescope_->parent_path() : *gradescope_);
  if (!arguments.has("explain") && !arguments.has("explain-for")) return;
  if (!is_wanted())
    throw InputError(
        "--explain adds to the students' pages; give --feedback DIR or --gradescope PATH too");
  explain_for_ = kUsualExplainTime;
  read_option(arguments, "explain-for", parse_duration, explain_for_);
}

bool Handouts::is_gradescope_one_file() const {
  return gradescope_ && lower_case(gradescope_->extension().native()) == ".json";
}

void Handouts::require_free(const char* option, const fs::path& file) const {
  work_.require_apart(option, file);
  writer_.require_replaceable(file);
  if (reports_.contains(real_path(file))) {
    throw InputError(fmt::format("--{} and --report both write {}; give the report another name",
                                 option, file.string()));
  }
}

void Handouts::require_room(const std::vector<Student>& students) const {
  if (!is_wanted()) return;
  const std::vector<std::string> names = report::file_names_for(students);
  const auto check_each = [&](const fs::path& folder, const char* purpose, const char* ending) {
    std::vector<fs::path> files;
    for (const std::string& name : names)
      require_free(purpose, folder / files.emplace_back(name + ending));
    writer_.require_updatable(folder, purpose, files);
  };
  if (feedback_) check_each(*feedback_, "feedback", kPageEnding);
  if (!gradescope_) return;
  if (!is_gradescope_one_file()) return check_each(*gradescope_, "gradescope", kResultsEnding);
  require_free("gradescope", *gradescope_);
  if (students.size() == 1) return;
  throw InputError(
      fmt::format("--gradescope {}: one file holds one student and there are {}; give a folder",
                  gradescope_->string(), students.size()));
}

void Handouts::write(const Gradebook& book) const {
  if (!is_wanted()) return;
  const std::vector<std::string> names = report::file_names_for(book.students);
  const auto write_each = [&](const fs::path& folder, const char* purpose, const char* ending,
                              const auto& text_for) {
    std::vector<OutputFile> files;
    for (std::size_t i = 0; i < names.size(); ++i)
      files.push_back(OutputFile::of_text(names[i] + ending, text_for(book, i)));
    writer_.update_folder(folder, purpose, files, stale_);
    require_distinct(folder, files);
  };
  if (feedback_) write_each(*feedback_, "feedback", kPageEnding, report::feedback_page);
  if (!gradescope_) return;
  if (is_gradescope_one_file()) {
    writer_.write(*gradescope_,
                  [&](const ChunkSink& sink) { sink(report::gradescope_json(book, 0)); });
  } else {
    write_each(*gradescope_, "gradescope", kResultsEnding, report::gradescope_json);
  }
}

}  // namespace judge::cli
