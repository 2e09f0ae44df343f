#include <algorithm>

#include <fmt/core.h>

#include "base/files.hpp"
#include "classroom/make_gradebook.hpp"

namespace judge::classroom {
namespace {

std::vector<fs::path> components_of(const fs::path& path) {
  std::vector<fs::path> components(path.begin(), path.end());
  std::erase_if(components, [](const fs::path& each) { return each.empty() || each == "."; });
  return components;
}

/// Where it lies itself, even if it is a link.
fs::path location_of(const fs::path& path) {
  return real_path(fs::absolute(path).parent_path()) / path.filename();
}

}  // namespace

bool is_declared(const fs::path& path, const std::vector<Exercise>& exercises) {
  const auto is_it = [&](const ProgramSource& source) {
    return location_of(source.path) == location_of(path);
  };
  return std::ranges::any_of(exercises, [&](const Exercise& exercise) {
    return (exercise.problem.authoring.reference && is_it(*exercise.problem.authoring.reference)) ||
           std::ranges::any_of(exercise.problem.authoring.submissions, is_it,
                               &DeclaredSubmission::source);
  });
}

fs::path students_link(const GivenPaths& paths, std::size_t index,
                       const std::vector<Exercise>& exercises) {
  const std::vector<fs::path> own = components_of(paths.submissions[index]);
  // Of class/*/main.py, all from the star on is a student's. The first and last submissions tell
  // where that is.
  auto first = own.empty() ? own.end() : own.end() - 1;
  for (const std::string& other : {paths.submissions.front(), paths.submissions.back()}) {
    const std::vector<fs::path> theirs = components_of(other);
    if (theirs.size() == own.size())
      first = std::min(first, std::ranges::mismatch(own, theirs).in1);
  }
  fs::path path;
  for (auto component = own.begin(); component != own.end(); ++component) {
    path /= *component;
    std::error_code missing;
    if (component >= first && fs::is_symlink(path, missing) && !is_declared(path, exercises))
      return path;
  }
  return {};
}

WorkPaths work_paths(const GivenPaths& paths, const std::vector<Exercise>& exercises) {
  WorkPaths work;
  const auto add = [&](const fs::path& path, const char* what) {
    std::error_code told_when_read;
    const fs::path real = fs::canonical(path, told_when_read);
    if (!real.empty()) work[real] = fmt::format("{} in {}", what, path.string());
  };
  if (paths.class_files) add(*paths.class_files, "the students' files");
  for (std::size_t i = 0; i < paths.submissions.size(); ++i) {
    if (students_link(paths, i, exercises).empty()) add(paths.submissions[i], "a student's files");
  }
  for (const Exercise& exercise : exercises) {
    for (const fs::path& path : exercise.starter_paths) add(path, "the starter code");
  }
  return work;
}

}  // namespace judge::classroom
