#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/icpc/load.hpp"
#include "model/grading_tree.hpp"

namespace judge::formats {
namespace {

bool is_test(const std::variant<Test, IcpcFolder>& item) {
  return std::holds_alternative<Test>(item);
}

/// Makes the problem's groups out of the folders.
class Groups {
 public:
  explicit Groups(std::vector<Group>& groups) : groups_(groups) {}

  /// Returns its index.
  std::size_t start(const std::string& name) {
    groups_.push_back({.name = name, .sample = matches_path("sample", split(name, '~')[0])});
    return groups_.size() - 1;
  }

  /// To the latest group. `folder` is the part of its name that the group's name stands for.
  void add(Test test, const std::string& folder) {
    test.name.erase(0, folder.size() + 1);
    add_test(groups_.back(), std::move(test), count_);
  }

  /// One group of everything below the folder.
  std::size_t add_whole(const IcpcFolder& folder) {
    const std::size_t index = start(folder.name);
    add_below(folder, folder.name);
    return index;
  }

  /// A group for each of the highest folders that hold tests directly.
  void add_by_folder(const IcpcFolder& folder) {
    if (std::ranges::any_of(folder.items, is_test)) return void(add_whole(folder));
    for (const auto& item : folder.items) add_by_folder(std::get<IcpcFolder>(item));
  }

 private:
  void add_below(const IcpcFolder& folder, const std::string& top) {
    for (const auto& item : folder.items) {
      if (is_test(item)) {
        add(std::get<Test>(item), top);
      } else {
        add_below(std::get<IcpcFolder>(item), top);
      }
    }
  }

  std::vector<Group>& groups_;
  std::size_t count_ = 0;
};

void check_pass_fail(const IcpcFolder& folder, Problem& problem) {
  if (const auto grading = inherited(folder.settings, "grading");
      grading && grading->text() == "custom") {
    refuse(grading->place(), "a custom grader in a pass-fail problem",
           "add \"type: scoring\" to problem.yaml");
  }
  if (const auto flags = folder.own ? given(*folder.own, "grader_flags") : std::nullopt) {
    problem.warnings.push_back(
        flags->place() +
        ": grader_flags have no effect in a pass-fail problem, where every test must pass");
  }
  for (const auto& item : folder.items) {
    if (!is_test(item)) check_pass_fail(std::get<IcpcFolder>(item), problem);
  }
}

Grading read_legacy_settings(IcpcPackage& package, const IcpcFolder& folder) {
  const auto setting = [&](const char* key) {
    const bool may_override = package.grading && is_one_of(key, "accept_score reject_score range");
    const auto shared = may_override ? given(*package.grading, key) : std::nullopt;
    return shared ? shared : inherited(folder.settings, key);
  };
  const bool has_validator = package.problem.judging.output_validator() != nullptr;
  // The draft has no word for a validator that scores, and DOMjudge needs none.
  Grading node{.checker_scores = package.checker_scores || (!package.is_legacy && has_validator)};
  node.checker_may_score = has_validator && !node.checker_scores;
  if (const auto value = setting("on_reject"))
    node.stops_at_rejection = value->choice("on_reject", {"break", "continue"}) == 0;
  if (const auto value = package.grading ? given(*package.grading, "on_reject") : std::nullopt) {
    const std::size_t rule = value->choice("on_reject", {"first_error", "grade", "worst_error"});
    if (rule < 2) node.stops_at_rejection = rule == 0;
  }
  if (const auto value = setting("accept_score")) node.accept_score = value->number(-1e18, 1e18);
  if (const auto value = setting("reject_score")) node.reject_score = value->number(-1e18, 1e18);
  if (const auto value = setting("range"); value && !value->words().empty())
    node.best = parse_number(value->words().back());
  if (const auto value = setting("grading"))
    node.is_custom = value->choice("grading", {"default", "custom"}) == 1;
  if (node.is_custom && !package.problem.judging.grader) {
    const std::vector<fs::path> graders =
        list_icpc_programs(package, package.problem.origin.folder / "graders");
    if (graders.size() != 1)
      setting("grading")->fail("custom grading needs exactly one program in graders/");
    package.problem.judging.grader = icpc_program(package, graders[0]);
  }
  const auto flags = setting("grader_flags");
  if (flags) node.flags = flags->words();
  if (!flags || node.is_custom) return node;
  if (!folder.name.empty()) std::erase(node.flags, "ignore_sample");
  with_place(flags->place(), [&] { return read_grader_flags(node.flags); });
  return node;
}

Grading read_legacy(IcpcPackage& package, const IcpcFolder& folder, Groups& groups) {
  Grading node = read_legacy_settings(package, folder);
  int runs = 0;
  for (const auto& item : folder.items) {
    if (!is_test(item)) {
      node.parts.push_back(read_legacy(package, std::get<IcpcFolder>(item), groups));
      continue;
    }
    // Tests that a folder separates from the earlier ones make another group.
    if (node.parts.empty() || !node.parts.back().group) {
      node.parts.push_back(
          {.group =
               groups.start(++runs == 1 ? folder.name : fmt::format("{}~{}", folder.name, runs))});
    }
    groups.add(std::get<Test>(item), folder.name);
  }
  return node;
}

/// Whether the part adds up all that it is given, and passes if any of that does.
bool adds_up(const Grading& node) {
  if (node.is_custom || node.stops_at_rejection) return false;
  const GraderFlags flags = read_grader_flags(node.flags);
  return flags.scores == Grading::Scores::kSum &&
         (flags.accept_if_any_accepted || flags.verdicts == Grading::Verdicts::kAlwaysAccept);
}

/// Gives the groups plain points and rules, if those say the same as the part.
bool simplify(const Grading& node, std::vector<Group>& groups) {
  if (node.is_custom) return false;
  if (node.parts.size() > 1 || !node.parts[0].group) {
    return adds_up(node) && std::ranges::all_of(node.parts, [&](const Grading& part) {
             return !part.group && simplify(part, groups);
           });
  }
  Group& group = groups[node.parts[0].group.value()];
  const bool is_min = read_grader_flags(node.flags).scores == Grading::Scores::kMin;
  group.rule = is_min ? ScoreRule::kMin : ScoreRule::kSum;
  group.points = node.accept_score.value() * (is_min ? 1 : group.weight);
  return (is_min || adds_up(node)) && !node.checker_scores && !node.checker_may_score &&
         node.reject_score == 0 && group.points >= 0;
}

void score_as_legacy(IcpcPackage& package, const IcpcFolder& data, Groups& groups) {
  Problem& problem = package.problem;
  Grading root = read_legacy(package, data, groups);
  const bool is_secret_alone =
      !root.is_custom && !root.stops_at_rejection && read_grader_flags(root.flags).ignore_sample;
  std::vector<Group> plain = problem.judging.groups;
  if (is_secret_alone && !problem.judging.is_minimised && !plain.back().sample &&
      simplify(root.parts.back(), plain)) {
    problem.judging.groups = std::move(plain);
  } else {
    set_grading(problem.judging, std::move(root));
  }
}

/// The scoring keys of the 2025-09 format, or what its draft had in their place.
struct Aggregation {
  std::optional<double> most;  // may be kUnbounded
  ScoreRule rule;
  std::optional<Yaml> needs;
};

Aggregation read_aggregation(const IcpcFolder& folder, ScoreRule rule) {
  const auto setting = [&](const char* key, const char* draft_key) -> std::optional<Yaml> {
    if (!folder.own) return std::nullopt;
    const auto draft = given(*folder.own, "scoring");
    if (!draft) return given(*folder.own, key);
    return given(*draft, draft_key) ? given(*draft, draft_key) : given(*draft, key);
  };
  Aggregation read{.rule = rule, .needs = setting("require_pass", "require_pass")};
  if (const auto most = setting("max_score", "score"))
    read.most = most->text() == "unbounded" ? kUnbounded : most->number(0, 1e18);
  if (const auto name = setting("score_aggregation", "aggregation"))
    read.rule = static_cast<ScoreRule>(name->choice("aggregation", {"pass-fail", "sum", "min"}));
  return read;
}

void add_needs(const std::optional<Yaml>& names, std::vector<Group>& groups) {
  for (const std::string& name : names ? names->words() : std::vector<std::string>()) {
    const auto found = std::find_if(groups.begin(), groups.end() - 1,
                                    [&](const Group& group) { return group.name == name; });
    if (found != groups.end() - 1) {
      groups.back().needs.push_back(found - groups.begin());
    } else if (name != "sample") {
      names->fail(fmt::format("no group before this one is named {}; write it like secret/small",
                              quote(name)));
    }
  }
}

Grading as_part(const Group& group, std::size_t index) {
  Grading node{.parts = {{.group = index}},
               .stops_at_rejection = group.rule != ScoreRule::kSum,
               .is_pass_fail = group.rule == ScoreRule::kAll,
               .flags = {group.rule == ScoreRule::kSum ? "sum" : "min"}};
  node.accept_score = group.points / (group.rule == ScoreRule::kSum ? group.weight : 1);
  if (group.points == kUnbounded) {
    node.accept_score.reset();
    node.worst = 0;
  }
  return node;
}

/// For what adding up bounded groups cannot say.
Grading as_tree(const Judging& judging, const Aggregation& secret) {
  Grading whole{.stops_at_rejection = secret.rule == ScoreRule::kAll,
                .accept_score = secret.most,
                .best = secret.most,
                .is_pass_fail = secret.rule == ScoreRule::kAll,
                .flags = {"always_accept", secret.rule == ScoreRule::kSum ? "sum" : "min"}};
  if (secret.most == kUnbounded) whole.accept_score.reset();
  Grading root{.stops_at_rejection = false, .flags = {"ignore_sample"}};
  for (std::size_t i = 0; i < judging.groups.size(); ++i) {
    const Group& group = judging.groups[i];
    const bool stands_alone = group.sample || secret.rule != ScoreRule::kAll;
    (group.sample ? root : whole)
        .parts.push_back(stands_alone ? as_part(group, i) : Grading{.group = i});
  }
  root.parts.push_back(std::move(whole));
  return root;
}

void share_what_is_left(Problem& problem, const std::vector<std::size_t>& unstated, double most) {
  for (const Group& group : problem.judging.groups) most -= most == kUnbounded ? 0 : group.points;
  for (const std::size_t index : unstated) {
    Group& group = problem.judging.groups[index];
    group.points = std::max(most, 0.0) / static_cast<double>(unstated.size());
    if (most != kUnbounded)
      problem.warnings.push_back(fmt::format("{} has no max_score, so it gets {}", group.name,
                                             format_decimal(group.points, 2)));
  }
}

void score_as_modern(Problem& problem, const IcpcFolder& data, Groups& groups) {
  const auto& secret = std::get<IcpcFolder>(data.items.back());
  if (data.items.size() > 1) groups.add_whole(std::get<IcpcFolder>(data.items[0]));
  Aggregation whole = read_aggregation(secret, ScoreRule::kSum);
  whole.most = whole.most.value_or(100);
  const auto is_group = [](const auto& item) {
    return !is_test(item) && std::get<IcpcFolder>(item).own;
  };
  const auto add = [&](const IcpcFolder& folder, const Aggregation& own) {
    Group& group = problem.judging.groups[groups.add_whole(folder)];
    group.points = own.most.value_or(0);
    group.rule = own.rule;
    add_needs(whole.needs, problem.judging.groups);
  };
  const bool has_groups = std::ranges::any_of(secret.items, is_group);
  if (has_groups && std::ranges::any_of(secret.items, is_test)) {
    throw InputError((problem.origin.folder / "data/secret").string() +
                     " holds both tests and test groups; move the tests into a group");
  }
  std::vector<std::size_t> unstated;
  for (std::size_t i = 0; has_groups && i < secret.items.size(); ++i) {
    const auto& folder = std::get<IcpcFolder>(secret.items[i]);
    Aggregation own = read_aggregation(folder, ScoreRule::kAll);
    if (!own.most && whole.rule != ScoreRule::kSum) own.most = whole.most;
    if (!own.most) unstated.push_back(problem.judging.groups.size());
    add(folder, own);
    add_needs(own.needs, problem.judging.groups);
  }
  if (!has_groups) add(secret, whole);
  share_what_is_left(problem, unstated, whole.most.value());
  double total = 0;
  for (const Group& group : problem.judging.groups) total += group.points;
  if (whole.rule == ScoreRule::kSum && total != kUnbounded && total > whole.most.value() + 1e-6) {
    problem.warnings.push_back(
        fmt::format("the groups are worth {}, which is more than the max_score of secret, {}",
                    format_decimal(total, 2), format_decimal(whole.most.value(), 2)));
  }
  const bool is_unbounded =
      std::ranges::count(problem.judging.groups, kUnbounded, &Group::points) > 0;
  if (is_unbounded || (has_groups && whole.rule != ScoreRule::kSum))
    set_grading(problem.judging, as_tree(problem.judging, whole));
}

}  // namespace

void read_icpc_scoring(IcpcPackage& package, const IcpcFolder& data) {
  Problem& problem = package.problem;
  Groups groups(problem.judging.groups);
  if (!package.is_scoring || std::get<IcpcFolder>(data.items.back()).name != "secret") {
    if (!package.is_scoring) check_pass_fail(data, problem);
    groups.add_by_folder(data);
    make_pass_fail(problem.judging);
  } else if (package.has_legacy_scoring) {
    score_as_legacy(package, data, groups);
  } else {
    score_as_modern(problem, data, groups);
  }
}

}  // namespace judge::formats
