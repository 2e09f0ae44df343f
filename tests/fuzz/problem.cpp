#include "model/problem.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <set>

#include "base/archive.hpp"
#include "base/file_writer.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "fuzz/targets.hpp"
#include "model/score.hpp"

namespace judge::fuzz {
namespace {

constexpr std::size_t kMostFiles = 40;

bool leads_outside(const fs::path& path) {
  return path.is_absolute() || std::ranges::count(path, fs::path("..")) > 0;
}

/// Our own format may name any path on purpose. The others must refuse those by themselves.
bool names_outside_path(const Yaml& node) {
  if (node.is_scalar()) return leads_outside(node.text()) || leads_outside(node.text().c_str());
  if (node.is_list()) return std::ranges::any_of(node.items(), names_outside_path);
  return node.is_map() && std::ranges::any_of(node.entries(), [](const Yaml::Entry& entry) {
           return names_outside_path(entry.key) || names_outside_path(entry.value);
         });
}

bool stays_inside(const fs::path& folder) {
  return std::ranges::none_of(
      std::array{"judge.yaml", "judge.yml", "problem.yaml"}, [&](const char* name) {
        try {
          return fs::exists(folder / name) && names_outside_path(load_yaml(folder / name));
        } catch (const InputError&) {
          return false;  // the loader will get no further
        }
      });
}

/// Passes over a file that cannot be written.
void write_files(std::string_view bytes, const fs::path& folder) {
  constexpr std::string_view kHeading = "=== ";
  std::ofstream file;
  std::size_t count = 0;
  for (const std::string& line : split(bytes, '\n')) {
    if (!line.starts_with(kHeading)) {
      file << line << '\n';
      continue;
    }
    file = std::ofstream();
    const fs::path name = line.substr(kHeading.size(), 100);
    if (leads_outside(name) || line.find('\0') != std::string::npos || ++count > kMostFiles)
      continue;
    std::error_code ignored;
    fs::create_directories((folder / name).parent_path(), ignored);
    file.open(folder / name, std::ios::binary);
  }
}

void examine_groups(const Problem& loaded, const fs::path& scratch) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < loaded.judging.groups.size(); ++i) {
    const Group& group = loaded.judging.groups[i];
    require(!std::isnan(group.points), "points are a number, if only infinity");
    for (const std::size_t need : group.needs) require(need < i, "a group needs earlier ones");
    for (const Test& test : group.tests) {
      require(names.insert(test.name).second, "test names differ: " + test.name);
      require(!leads_outside(test.name), "a test can be written below a folder: " + test.name);
      require(!std::isnan(points_of(loaded.judging, group, test)), "a test's points are a number");
      if (const auto* file = std::get_if<DataFile>(&test.input))
        require(is_within(file->path.lexically_normal(), scratch), "data is in the package");
      if (const auto* call = std::get_if<GeneratorCall>(&test.input))
        require(loaded.authoring.generators.contains(call->generator), "a test's generator exists");
    }
  }
  require(!names.empty(), "a problem has a test");
}

void examine_scores(const Problem& loaded) {
  if (loaded.judging.grader) return;
  for (const Verdict verdict : {Verdict::kAC, Verdict::kWA}) {
    SubmissionReport submission{.groups = blank_groups(loaded.judging)};
    for (GroupReport& group : submission.groups) {
      for (TestReport& test : group.tests) {
        test.verdict = verdict;
        test.credit = verdict == Verdict::kAC ? 1 : 0;
      }
    }
    score(loaded.judging, /*keep_all=*/true, submission);
    require(std::isfinite(submission.score), "a score is finite");
  }
}

void examine_lock(const fs::path& file) {
  const auto lock = formats::read_lock(file);
  if (!lock) return;
  replace_file(file, formats::format_lock(*lock));
  require(formats::read_lock(file)->size() == lock->size(), "a lock can be written back");
}

}  // namespace

bool problem(std::string_view bytes) {
  const TemporaryFolder scratch(fs::canonical(fs::temp_directory_path()));
  // A loader may look three folders up, and unpacks archives into the cache.
  const fs::path folder = scratch.path() / "a/b/problem";
  setenv("JUDGE_CACHE_DIR", (scratch.path() / "cache").c_str(), /*replace=*/1);
  fs::create_directories(folder);
  write_files(bytes, folder);
  if (!stays_inside(folder)) return false;
  try {
    if (fs::is_directory(folder / "zip")) pack_archive(folder / "zip", folder / "data.zip");
    const Problem loaded = formats::load_problem(folder);
    require(loaded.judging.limits.time > Duration() && loaded.judging.limits.memory > 0,
            "limits are positive");
    examine_groups(loaded, scratch.path());
    examine_scores(loaded);
    examine_lock(folder / "judge.lock");
    return true;
  } catch (const InputError& error) {
    const std::string message = error.what();
    require(message.find(scratch.path().native()) != std::string::npos,
            "an error names its place: " + message);
    return false;
  }
}

}  // namespace judge::fuzz
