#include "classroom/assignment.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "classroom/names.hpp"
#include "classroom/other_contests.hpp"
#include "formats/load.hpp"
#include "language/collect.hpp"

namespace judge::classroom {
namespace {

constexpr long kAssignmentVersion = 1;
constexpr std::size_t kMostExercises = 100;

/// The file's top, if it is an assignment. A problem's own loader has the better messages for the
/// rest.
std::optional<Yaml> assignment_in(const fs::path& file) {
  const std::string extension = lower_case(file.extension().native());
  std::error_code missing;
  if ((extension != ".yaml" && extension != ".yml") || !fs::is_regular_file(file, missing))
    return std::nullopt;
  // Only a few are assignments, and a problem with many tests is slow to parse twice.
  const bool is_so_named = lower_case(file.stem().native()) == "assignment";
  if (!is_so_named && read_text_file(file, 16 * kMiB).find("problems") == std::string::npos)
    return std::nullopt;
  Yaml root = load_yaml(file);
  if (is_so_named && !root.is_map())
    root.fail("an assignment needs \"problems\", with a list of them");
  if (!root.is_map() || root.find("groups") || root.find("tests")) return std::nullopt;
  if (!is_so_named && is_other_contest(root)) return std::nullopt;
  return is_so_named || root.find("problems") ? std::optional(root) : std::nullopt;
}

/// Accepts backslashes, which Windows users write.
fs::path path_from(const fs::path& folder, const std::string& text) {
  return (folder / replace_all(text, "\\", "/")).lexically_normal();
}

std::string name_from_path(const fs::path& path) {
  const fs::path real = real_path(path);
  if (is_folder(real)) return readable_name(real.filename().native());
  const std::string stem = stem_of(real.filename());
  const bool is_standard = is_one_of(stem, "judge problem assignment contest problems task");
  return readable_name(is_standard ? real.parent_path().filename().native() : stem);
}

/// A to Z, and then AA, AB and so on.
std::string label_at(std::size_t index) {
  const char last = static_cast<char>('A' + index % 26);
  return (index < 26 ? "" : label_at(index / 26 - 1)) + last;
}

bool adds_scores(Purpose purpose) {
  return purpose == Purpose::kGrade || purpose == Purpose::kReload;
}

/// `place` is where the path is written.
Exercise load_exercise(const fs::path& path, const std::string& place, Purpose purpose) {
  Exercise exercise{.name = name_from_path(path), .place = place};
  try {
    exercise.problem = formats::load_problem(path);
  } catch (const InputError& error) {
    exercise.fault = place == path ? error.what() : place + ": " + error.what();
    if (purpose != Purpose::kCheck && purpose != Purpose::kReload) throw InputError(exercise.fault);
  }
  if (exercise.problem.judging.is_minimised && adds_scores(purpose)) {
    throw InputError(
        place +
        ": a lower score is better in this problem, so it cannot add to a total; grade it alone");
  }
  return exercise;
}

void require_sound_marks(const Exercise& exercise) {
  const std::string& label = exercise.label;
  const auto is_plain = [](char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '-' || byte == '_';
  };
  if (label.size() > 16 || !std::ranges::all_of(label, is_plain)) {
    throw InputError(
        fmt::format("{}: {} cannot be a label; use up to 16 letters and digits, such as A or B2",
                    exercise.place, quote(label)));
  }
  const std::string colour = lower_case(exercise.colour);
  if (!colour.empty() && ((colour.size() != 7 && colour.size() != 4) ||
                          colour.find_last_not_of("0123456789abcdef") != 0 || colour[0] != '#')) {
    throw InputError(fmt::format(R"({}: {} is no colour; write it like "#ff8800", between quotes)",
                                 exercise.place, quote(exercise.colour)));
  }
}

void add_exercise(Assignment& assignment, Exercise exercise, std::size_t total) {
  if (exercise.patterns.empty() && total > 1)
    exercise.patterns = {exercise.name + ".*", exercise.name + '/'};
  if (exercise.label.empty()) exercise.label = label_at(assignment.exercises.size());
  require_sound_marks(exercise);
  for (const Exercise& earlier : assignment.exercises) {
    if (lower_case(earlier.name) == lower_case(exercise.name)) {
      throw InputError(fmt::format("{}: two problems are called {}; give one a \"name\"",
                                   exercise.place, quote(exercise.name)));
    }
    if (lower_case(earlier.label) == lower_case(exercise.label)) {
      throw InputError(
          fmt::format("{}: two problems have the label {}; give each its own \"label\"",
                      exercise.place, exercise.label));
    }
  }
  assignment.exercises.push_back(std::move(exercise));
}

Exercise read_exercise(const Yaml& node, const fs::path& folder, Purpose purpose) {
  if (!node.is_scalar())
    node.allow_keys("a problem",
                    {"problem", "name", "label", "color", "weight", "files", "starter"});
  const Yaml source = node.is_scalar() ? node : node.at("problem");
  Exercise exercise = load_exercise(path_from(folder, source.text()), source.place(), purpose);
  exercise.place = node.place();
  if (node.is_scalar()) return exercise;
  if (const auto label = node.find("label")) exercise.label = label->text();
  if (const auto colour = node.find("color")) {
    if (colour->is_null())
      colour->fail(R"(a # starts a comment, so write it like "#ff8800", between quotes)");
    exercise.colour = colour->text();
  }
  if (const auto name = node.find("name")) exercise.name = name->text();
  if (const auto weight = node.find("weight")) {
    const std::string_view text = trim(weight->text());
    exercise.weight =
        parse_number(trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))));
    if (!exercise.weight || *exercise.weight < 0 || *exercise.weight > 1e9)
      weight->fail("the weight must be a number from 0 to 1e9, such as 40 or 2.5");
  }
  if (const auto files = node.find("files")) {
    for (const std::string& pattern : files->texts())
      exercise.patterns.push_back(replace_all(pattern, "\\", "/"));
  }
  if (const auto starter = node.find("starter")) {
    for (const Yaml& item : starter->items())
      item.parse([&](const std::string& text) { add_starter(exercise, path_from(folder, text)); });
  }
  return exercise;
}

void read_policy(const Yaml& root, Assignment& assignment) {
  const auto late = root.find("late");
  if (late) assignment.late = read_late_rule(*late);
  for (const auto& zone : {root.find("timezone"), late ? late->find("timezone") : std::nullopt}) {
    if (zone) assignment.time_zone = zone->parse(parse_time_zone);
  }
  if (const auto attempt = root.find("attempt"))
    assignment.takes_best_attempt = attempt->choice("attempt", {"latest", "best"}) == 1;
  if (const auto column = root.find("column")) assignment.column = column->text();
  const fs::path folder = assignment.file.parent_path();
  if (const auto file = root.find("exceptions")) {
    if (!file->is_scalar()) file->fail("name the file that holds them, such as exceptions.yaml");
    if (!is_there(path_from(folder, file->text())))
      file->fail(quote(file->text()) + " does not exist; paths start at the folder of this file");
    set_exceptions(assignment, path_from(folder, file->text()));
  } else if (assignment.file.stem() == "assignment" && is_there(folder / "exceptions.yaml")) {
    // Beside week1.yaml and week2.yaml, nothing would say whose they are.
    set_exceptions(assignment, folder / "exceptions.yaml");
  }
}

Assignment read_assignment(const Yaml& root, const fs::path& file, Purpose purpose) {
  if (const auto version = root.find("version");
      version && version->integer(1, 1000) > kAssignmentVersion)
    version->fail("this release reads assignments of version 1; get a newer judge");
  root.allow_keys("an assignment",
                  with_contest_keys({"version", "name", "problems", "late", "timezone", "attempt",
                                     "exceptions", "column"}));
  const auto name = root.find("name");
  Assignment assignment{name ? name->text() : name_from_path(file), file};
  const std::vector<Yaml> nodes = root.at("problems").items();
  if (nodes.empty() || nodes.size() > kMostExercises)
    root.at("problems").fail(fmt::format("list from 1 to {} problems", kMostExercises));
  for (const Yaml& node : nodes)
    add_exercise(assignment, read_exercise(node, file.parent_path(), purpose), nodes.size());
  read_policy(root, assignment);
  assignment.contest = read_contest_rules(root);
  return assignment;
}

Assignment assignment_of(const OtherContest& contest, Purpose purpose) {
  const std::size_t total = contest.problems.size();
  if (total == 0 || total > kMostExercises)
    throw InputError(
        fmt::format("{}: list from 1 to {} problems", contest.file.string(), kMostExercises));
  Assignment assignment{.name = contest.name.empty() ? name_from_path(contest.file) : contest.name,
                        .file = contest.file,
                        .contest = contest.rules};
  for (const ListedProblem& listed : contest.problems) {
    Exercise exercise = load_exercise(listed.path, listed.place, purpose);
    exercise.label = listed.label;
    exercise.colour = listed.colour;
    add_exercise(assignment, std::move(exercise), total);
  }
  return assignment;
}

}  // namespace

Assignment load_assignment(const fs::path& path, Purpose purpose) {
  for (const fs::path& file :
       {path, path / "assignment.yaml", path / "assignment.yml", path / "contest.yaml"}) {
    std::error_code missing;
    if (file != path && fs::exists(path / "judge.yaml", missing)) break;
    if (file != path && file.stem() == "contest" && formats::holds_package(path)) break;
    if (const auto root = assignment_in(file)) return read_assignment(*root, file, purpose);
  }
  if (const auto contest = read_other_contest(path, !adds_scores(purpose)))
    return assignment_of(*contest, purpose);
  Assignment assignment;
  Exercise& exercise =
      assignment.exercises.emplace_back(Exercise{.problem = formats::load_problem(path)});
  assignment.name = exercise.name = exercise.problem.name;
  exercise.label = label_at(0);
  return assignment;
}

std::string subject_of(const Problem& problem) {
  return real_path(!problem.origin.archive.empty() ? problem.origin.archive
                   : !problem.origin.file.empty()  ? problem.origin.file
                                                   : problem.origin.folder);
}

void set_exceptions(Assignment& assignment, const fs::path& file) {
  assignment.exceptions_file = file;
  assignment.exceptions = load_exceptions(file);
  for (const StudentException& exception : assignment.exceptions) {
    if (exception.late.is_set() && !assignment.late)
      throw InputError(exception.place +
                       ": lateness costs nothing here; give an assignment with a \"late\" rule");
  }
}

void add_starter(Exercise& exercise, const fs::path& path) {
  exercise.starter_paths.push_back(path);
  std::error_code missing;
  if (!fs::is_directory(path, missing))
    return exercise.starter.push_back({path.filename(), decode(read_user_file(path, kMiB)).text});
  for (const fs::path& file : language::list_program_files(path, Author::kSetter)) {
    if (fs::file_size(path / file) > kMiB) continue;
    const std::string text = decode(read_user_file(path / file, kMiB)).text;
    if (text.find('\0') == std::string::npos) exercise.starter.push_back({file, text});
  }
}

}  // namespace judge::classroom
