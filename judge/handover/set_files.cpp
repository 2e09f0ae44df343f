// The files that make exported problems one contest or assignment.

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/package.hpp"
#include "formats/polygon/export.hpp"
#include "formats/yaml_writer.hpp"
#include "handover/export.hpp"

namespace judge::handover {
namespace {

using formats::Document;

std::string as_hours(std::chrono::seconds length) {
  const auto seconds = length.count();
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void write_contest_yaml(const classroom::Assignment& assignment, const formats::Draft& draft,
                        Exported& exported) {
  const classroom::ContestRules& rules = assignment.contest;
  const std::string id = short_name_of(assignment.name);
  Document contest{{"id", id.empty() ? "contest" : id}, {"name", assignment.name}};
  std::optional<std::chrono::seconds> duration = rules.duration;
  if (rules.start && rules.end)
    duration = rules.end->exact_instant() - rules.start->exact_instant();
  if (rules.start) {
    contest["start_time"] = fmt::format(
        "{:%Y-%m-%dT%H:%M:%S}+00:00",
        fmt::gmtime(std::chrono::system_clock::to_time_t(rules.start->exact_instant())));
  }
  if (duration) contest["duration"] = as_hours(*duration);
  if (rules.freeze.count() > 0) contest["scoreboard_freeze_duration"] = as_hours(rules.freeze);
  const bool has_points = std::ranges::any_of(assignment.exercises, [](const auto& exercise) {
    return !exercise.problem.judging.pass_fail;
  });
  const bool is_by_score = rules.scoring ? *rules.scoring == classroom::Scoring::kIoi : has_points;
  contest["scoreboard_type"] = is_by_score ? "score" : "pass-fail";
  if (!is_by_score) contest["penalty_time"] = rules.penalty.count();
  if (!rules.start || !duration) {
    exported.warnings.emplace_back(
        "DOMjudge takes contest.yaml only with start_time and duration; add them there, or give "
        "the assignment a \"start\" and an \"end\"");
  }
  draft.write("contest.yaml", formats::to_yaml(contest));

  Document problems = Document::array();
  for (const ExportedProblem& problem : exported.problems) {
    problems.push_back(
        {{"id", problem.entry.id}, {"label", problem.entry.label}, {"name", problem.name}});
    if (!problem.entry.colour.empty()) problems.back()["rgb"] = problem.entry.colour;
  }
  draft.write("problems.yaml", formats::to_yaml(problems));
}

void write_contest_xml(const classroom::Assignment& assignment, const formats::Draft& draft,
                       const Exported& exported) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("contest");
  formats::add_element(root.append_child("names"), "name",
                       {{"language", "english"}, {"value", assignment.name}});
  const pugi::xml_node problems = root.append_child("problems");
  // Readers take the last part of the address for the problem's folder.
  for (const ExportedProblem& problem : exported.problems)
    formats::add_element(problems, "problem",
                         {{"index", problem.entry.label}, {"url", problem.folder}});
  draft.write("contest.xml", formats::to_xml(document));
}

/// The original, with each path replaced by that of a copy.
void write_assignment_yaml(const classroom::Assignment& assignment, const formats::Draft& draft,
                           const Exported& exported) {
  Document root = formats::to_document(load_yaml(assignment.file));
  if (!root.contains("problems") || !root["problems"].is_array() ||
      root["problems"].size() != assignment.exercises.size())
    root["problems"] = Document::array();
  root["name"] = assignment.name;
  for (std::size_t i = 0; i < assignment.exercises.size(); ++i) {
    const classroom::Exercise& exercise = assignment.exercises[i];
    Document& entry = root["problems"][i];
    if (!entry.is_object()) entry = Document::object();
    entry["problem"] = exported.problems[i].folder.string();
    entry["name"] = exercise.name;
    entry.erase("starter");
    for (const fs::path& path : exercise.starter_paths) {
      const fs::path copy =
          draft.free_name("starter-code" / exported.problems[i].folder, real_path(path).filename());
      if (!is_folder(path)) draft.copy(copy, path);
      for (const auto& [name, file] : formats::files_below(path)) draft.copy(copy / name, file);
      entry["starter"].push_back(copy.string());
    }
  }
  if (!assignment.exceptions_file.empty()) {
    draft.copy("exceptions.yaml", assignment.exceptions_file);
    root["exceptions"] = "exceptions.yaml";
  }
  draft.write("assignment.yaml", formats::to_yaml(root));
}

}  // namespace

void write_set_files(const classroom::Assignment& assignment, const Target& target,
                     const formats::Draft& draft, Exported& exported) {
  if (target.format.name == "judge") return write_assignment_yaml(assignment, draft, exported);
  if (assignment.late || std::ranges::any_of(assignment.exercises, [](const auto& exercise) {
        return exercise.weight.has_value();
      }))
    exported.warnings.emplace_back(
        "the format has no weights and no late rule, so they are left out");
  if (target.format.name == "polygon") return write_contest_xml(assignment, draft, exported);
  write_contest_yaml(assignment, draft, exported);
}

}  // namespace judge::handover
