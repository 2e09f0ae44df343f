#include "cli/common_options.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/package_files.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"

namespace judge::cli {
namespace {

constexpr unsigned kMostJobs = 256;

unsigned parse_jobs(std::string_view text) {
  return static_cast<unsigned>(parse_whole_number(text, 1, kMostJobs));
}

/// --jobs, then those of the `reports`, then those that say what programs and problems may do.
std::vector<Option> with_running_options(std::vector<Option> own,
                                         const std::vector<Option>& reports) {
  own.push_back({"jobs,j", "N", "run N programs at once (default: the usable cores)"});
  own.insert(own.end(), reports.begin(), reports.end());
  own.push_back({"no-sandbox", "", "run programs with all your rights; only for trusted code"});
  own.push_back({"encoding", "NAME", "of the files that are not UTF-8, such as cp949"});
  own.push_back(
      {"allow-path", "PATH", "let a problem read this outside its repository; may be repeated"});
  return own;
}

}  // namespace

void apply_reading_options(const Arguments& arguments) {
  const auto given = arguments.value("encoding");
  with_place(given ? "--encoding" : "JUDGE_ENCODING", [&] {
    set_default_encoding(given ? parse_encoding(*given) : environment_variable("JUDGE_ENCODING"));
  });
  std::vector<fs::path> allowed;
  for (const std::string& path : split(environment_variable("JUDGE_ALLOW_PATH"), ':')) {
    if (!path.empty()) allowed.emplace_back(path);
  }
  for (const std::string& path : arguments.values("allow-path")) {
    if (!is_there(path))
      throw InputError(fmt::format("--allow-path: {} does not exist", quote(path)));
    allowed.emplace_back(path);
  }
  set_allowed_paths(allowed);
}

std::string parse_not_empty(const std::string& text) {
  if (text.empty()) throw InputError("it is empty; give a value, or leave the option out");
  return text;
}

std::vector<Option> with_common_options(std::vector<Option> own) {
  return with_running_options(std::move(own), Destinations::options());
}

std::vector<Option> with_daemon_options(std::vector<Option> own) {
  return with_running_options(std::move(own), {});
}

std::vector<Option> with_submission_options(std::vector<Option> own) {
  own.push_back({"language", "ID", "the language, such as cpp or pypy (default: by extension)"});
  return with_limit_options(std::move(own));
}

std::vector<Option> with_limit_options(std::vector<Option> own) {
  own.push_back({"time-limit", "TIME", "the limit on CPU time, such as 2s or 500ms"});
  own.push_back({"memory-limit", "SIZE", "the limit on memory, such as 256MiB"});
  return own;
}

evaluate::ContextOptions context_options(const Arguments& arguments) {
  evaluate::ContextOptions options{.cache_folder = cache_folder(),
                                   .cache_size = cache_size_limit(),
                                   .isolation = arguments.has("no-sandbox")
                                                    ? sandbox::Isolation::kNone
                                                    : execute::isolation_setting(),
                                   .jobs = std::min(usable_cores(), kMostJobs)};
  read_option(arguments, "jobs", parse_jobs, options.jobs);
  return options;
}

evaluate::ContextOptions context_options(const Arguments& arguments, std::vector<fs::path> hidden,
                                         report::ProgressLine& progress) {
  evaluate::ContextOptions options = context_options(arguments);
  options.hidden = std::move(hidden);
  options.progress = [&progress](const Progress& step) { progress.show(step); };
  return options;
}

grade::LimitOverrides limits_from(const Arguments& arguments) {
  grade::LimitOverrides limits;
  read_option(arguments, "time-limit", parse_duration, limits.time);
  read_option(arguments, "memory-limit", parse_size, limits.memory);
  return limits;
}

const language::Language* language_from(const Arguments& arguments,
                                        const language::Languages& languages) {
  const language::Language* language = nullptr;
  read_option(
      arguments, "language", [&](const std::string& id) { return &languages.by_id(id); }, language);
  return language;
}

}  // namespace judge::cli
