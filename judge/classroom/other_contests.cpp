#include "classroom/other_contests.hpp"

#include <algorithm>
#include <chrono>
#include <pugixml.hpp>
#include <utility>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/package.hpp"

namespace judge::classroom {
namespace {

/// The first of these keys that has a value.
std::optional<Yaml> first_given(const Yaml& map, std::string_view keys) {
  for (const std::string& key : split_words(keys)) {
    if (auto value = formats::given(map, key)) return value;
  }
  return std::nullopt;
}

/// A problem's folder beside the list, or its archive. One that is missing is for its loader to
/// name.
fs::path listed_path(const fs::path& folder, const std::string& name, const std::string& place) {
  const fs::path path = formats::path_within(folder, name, place);
  const fs::path archive = path.native() + ".zip";
  return !is_there(path) && is_there(archive) ? archive : path;
}

/// H:MM:SS, or a number of minutes.
std::chrono::seconds read_span(const Yaml& node) {
  const std::vector<std::string> parts = split(node.text(), ':');
  double seconds = 0;
  for (const std::string& part : parts) {
    const std::optional<double> value = parse_number(part);
    if (!value || *value < 0 || *value > 1e6 || parts.size() > 3)
      node.fail("write it like 5:00:00");
    seconds = seconds * 60 + *value;
  }
  return std::chrono::seconds(static_cast<long>(parts.size() < 3 ? seconds * 60 : seconds));
}

/// CMS also counts seconds from 1970, and has UTC where no zone is named.
ClockTime read_moment(const Yaml& node) {
  if (parse_number(node.text())) {
    const long seconds = node.integer(0, 1L << 35);
    return {.reading = Instant(std::chrono::minutes(seconds / 60)),
            .is_utc = true,
            .seconds = std::chrono::seconds(seconds % 60)};
  }
  ClockTime time = node.parse(require_clock_time);
  time.is_utc = true;
  return time;
}

ContestRules read_other_rules(const Yaml& root) {
  ContestRules rules;
  if (const auto node = first_given(root, "start_time start-time"); node && node->text() != "now")
    rules.start = node->parse(require_clock_time);
  if (const auto node = first_given(root, "start inizio")) rules.start = read_moment(*node);
  if (const auto node = first_given(root, "stop fine")) rules.end = read_moment(*node);
  if (const auto node = first_given(root, "duration")) rules.duration = read_span(*node);
  if (const auto node = first_given(root, "scoreboard_freeze_duration scoreboard-freeze-length"))
    rules.freeze = read_span(*node);
  if (const auto node = first_given(root, "penalty_time penalty-time"))
    rules.penalty = std::chrono::floor<std::chrono::minutes>(read_span(*node));
  const auto type = first_given(root, "scoreboard_type");
  const bool has_scores = first_given(root, "tasks problemi") || (type && type->text() == "score");
  rules.scoring = has_scores ? Scoring::kIoi : Scoring::kIcpc;
  return rules;
}

std::vector<ListedProblem> read_listed(const Yaml& list, const fs::path& folder) {
  std::vector<ListedProblem> problems;
  for (const Yaml& node : list.items()) {
    const auto id = node.is_map() ? first_given(node, "id short-name") : node;
    if (!id) node.fail(R"(a problem needs an "id", which is the name of its folder)");
    ListedProblem& problem = problems.emplace_back(
        ListedProblem{listed_path(folder, id->text(), id->place()), id->place()});
    if (!node.is_map()) continue;
    if (const auto label = first_given(node, "label letter")) problem.label = label->text();
    if (const auto colour = first_given(node, "rgb"))
      problem.colour = (colour->text().starts_with('#') ? "" : "#") + colour->text();
  }
  return problems;
}

std::vector<ListedProblem> packages_in(const fs::path& folder) {
  std::vector<fs::path> paths = formats::list_folder(folder);
  std::ranges::sort(paths, natural_less, &fs::path::native);
  std::vector<ListedProblem> problems;
  for (const fs::path& path : paths) {
    if (formats::holds_package(path)) problems.push_back({path, path});
  }
  return problems;
}

OtherContest read_polygon_contest(const fs::path& file) {
  const std::string text = read_text_file(file, 16 * kMiB);
  pugi::xml_document document;
  if (const auto parsed = document.load_string(text.c_str()); !parsed)
    throw InputError(
        fmt::format("{}: {}; download the package again", file.string(), parsed.description()));
  const pugi::xml_node root = document.child("contest");
  OtherContest contest{file, root.child("names").child("name").attribute("value").value()};
  for (const pugi::xml_node node : root.child("problems").children("problem")) {
    const std::string label = upper_case(node.attribute("index").value());
    const std::string name = split(node.attribute("url").value(), '/').back();
    contest.problems.push_back(
        {listed_path(file.parent_path() / "problems", name, file), file, label});
  }
  return contest;
}

OtherContest read_yaml_contest(const fs::path& folder) {
  const fs::path main = folder / "contest.yaml";
  const fs::path list = folder / "problems.yaml";
  const Yaml root = is_there(main) ? load_yaml(main) : parse_yaml("", main);
  OtherContest contest{is_there(main) ? main : list};
  if (const auto name = first_given(root, "formal_name title description nome name"))
    contest.name = name->text();
  contest.rules = read_other_rules(root);
  std::optional<Yaml> problems = first_given(root, "tasks problemi problems");
  if (is_there(list)) {
    if (const Yaml listed = load_yaml(list); !listed.is_null()) problems = listed;
  }
  contest.problems = problems ? read_listed(*problems, folder) : packages_in(folder);
  return contest;
}

}  // namespace

bool is_other_contest(const Yaml& root) {
  return first_given(root, "start_time start-time short-name tasks problemi").has_value();
}

std::optional<OtherContest> read_other_contest(const fs::path& path, bool takes_any_folder) {
  const bool is_named =
      is_one_of(path.filename().native(), "contest.yaml problems.yaml contest.xml");
  if (!is_there(path) || (is_folder(path) ? formats::holds_package(path) : !is_named))
    return std::nullopt;
  const fs::path folder = is_folder(path)          ? path
                          : path.has_parent_path() ? path.parent_path()
                                                   : ".";
  if (path.extension() != ".yaml" && is_there(folder / "contest.xml"))
    return read_polygon_contest(folder / "contest.xml");
  if (is_there(folder / "contest.yaml") || is_there(folder / "problems.yaml"))
    return read_yaml_contest(folder);
  if (!takes_any_folder) return std::nullopt;
  std::optional<OtherContest> contest(std::in_place);
  contest->file = path;
  contest->problems = packages_in(folder);
  if (contest->problems.empty()) contest.reset();
  return contest;
}

}  // namespace judge::classroom
