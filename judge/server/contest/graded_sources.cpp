#include "server/contest/graded_sources.hpp"

#include <algorithm>

#include "base/fd.hpp"
#include "base/text.hpp"
#include "classroom/choose_program.hpp"
#include "report/feedback.hpp"
#include "server/contest/contest_gradebook.hpp"
#include "server/contest/members.hpp"

namespace judge::server {
namespace {

/// In `folder`. The server asks for no file name, so one that the assignment's patterns would pass
/// over is named after the first pattern that it can be made to fit.
fs::path path_for(const fs::path& folder, const fs::path& file,
                  const classroom::Exercise& exercise) {
  std::vector<fs::path> choices{file};
  for (std::string pattern : exercise.patterns) {
    if (pattern.ends_with('/')) pattern += file;
    if (pattern.ends_with(".*")) pattern.replace(pattern.size() - 2, 2, file.extension());
    const fs::path path = replace_all(replace_all(pattern, "**", "*"), "*", file.stem().native());
    if (path.extension() == file.extension() && std::ranges::count(path, "..") == 0)
      choices.push_back(path.relative_path());
  }
  const auto fitting = std::ranges::find_if(choices, [&](const fs::path& choice) {
    return classroom::is_meant_for(exercise, {.name = folder / choice});
  });
  return folder / (fitting == choices.end() ? file : *fitting);
}

}  // namespace

void write_graded_sources(const ContestState& state, const SubmissionRepository& repository,
                          const language::Languages& languages, const fs::path& folder) {
  std::vector<Student> students;
  for (const Contestant& contestant : state.records->contestants)
    students.push_back(student_of(contestant));
  const std::vector<std::string> names = report::file_names_for(students);
  const auto graded = graded_entries(state);
  fs::create_directories(folder);
  for (std::size_t team = 0; team < graded.size(); ++team) {
    for (const ContestEntry* entry : graded[team]) {
      const std::string stored = entry == nullptr ? "" : repository.payload_of(entry->record);
      if (entry == nullptr || stored.empty()) continue;
      const GradePayload payload = grade_payload_from(stored);
      const classroom::Exercise& exercise = state.plan->assignment.exercises[entry->problem];
      const bool is_plain =
          exercise.name.find('/') == std::string::npos && !exercise.name.starts_with('.');
      const fs::path path =
          folder / names[team] /
          path_for(is_plain ? exercise.name : entry->record.problem, payload.file_name, exercise);
      fs::create_directories(path.parent_path());
      write_all(create_file(path, 0644), payload.decoded_source(languages), "a source");
    }
  }
}

}  // namespace judge::server
