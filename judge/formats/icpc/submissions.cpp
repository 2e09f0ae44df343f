#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/icpc/generators.hpp"
#include "formats/icpc/load.hpp"
#include "model/grading_tree.hpp"

namespace judge::formats {
namespace {

using Speed = Expectation::Speed;

constexpr auto kRuleKeys = "permitted required score message use_for_time_limit";

/// The format has four verdicts, and DOMjudge has names of its own.
Verdicts verdicts_named(const std::string& name) {
  const std::string word = replace_all(lower_case(name), "-", "_");
  if (is_one_of(word, "ac accepted correct")) return {Verdict::kAC, Verdict::kPC};
  if (is_one_of(word, "wa wrong_answer no_output")) return {Verdict::kWA, Verdict::kOLE};
  if (is_one_of(word, "tle time_limit_exceeded timelimit")) return {Verdict::kTLE};
  if (is_one_of(word, "rte run_time_error run_error"))
    return {Verdict::kRE, Verdict::kMLE, Verdict::kOLE};
  if (is_one_of(word, "compile_error compiler_error")) return {Verdict::kCE};
  if (is_one_of(word, "output_limit output_limit_exceeded")) return {Verdict::kOLE};
  if (is_one_of(word, "memory_limit memory_limit_exceeded")) return {Verdict::kMLE};
  return {};
}

Verdicts verdicts_named(const std::vector<std::string>& names, const std::string& place) {
  Verdicts all;
  for (const std::string& name : names) {
    Verdicts some = verdicts_named(name);
    if (some.empty())
      throw InputError(
          fmt::format("{}: unknown verdict {}; use AC, WA, TLE or RTE", place, quote(name)));
    all.merge(some);
  }
  return all;
}

Expectation rule(const char* permitted, const char* required) {
  return {.permitted = verdicts_named(split_words(permitted), ""),
          .required = verdicts_named(split_words(required), "")};
}

void derive_speed(Expectation& expectation) {
  const bool must_be_fast =
      !expectation.permitted.empty() && !expectation.permitted.contains(Verdict::kTLE);
  expectation.speed = expectation.required == Verdicts{Verdict::kTLE} ? Speed::kTooSlow
                      : must_be_fast                                  ? Speed::kFastEnough
                                                                      : Speed::kNothing;
}

Expectation modern_rule(const std::string& folder) {
  if (folder == "accepted") return rule("AC", "");
  if (folder == "wrong_answer") return rule("AC WA", "WA");
  if (folder == "time_limit_exceeded") return rule("AC TLE", "TLE");
  if (folder == "run_time_error") return rule("AC RTE", "RTE");
  if (folder == "brute_force") return rule("AC TLE RTE", "TLE RTE");
  return folder == "rejected" ? rule("", "WA TLE RTE") : Expectation();
}

std::vector<Expectation> legacy_rules(const std::string& folder) {
  const auto advice = [](const char* permitted) {
    Expectation expectation = rule(permitted, "");
    expectation.is_advice = true;  // judges stop at the first failure, and so do real packages
    return expectation;
  };
  Expectation own =
      folder == "accepted" ? rule("AC", "") : Expectation{.required = verdicts_named(folder)};
  if (own.required == Verdicts{Verdict::kCE}) return {{.verdict = {Verdict::kCE}}};
  if (own.permitted.empty() && own.required.empty()) return {};
  derive_speed(own);
  if (folder == "wrong_answer") return {own, advice("AC WA")};
  if (folder == "time_limit_exceeded") return {own, advice("AC WA TLE")};
  return {own};
}

Expectation partial_score(const Judging& judging) {
  double best = 0;
  for (const Group& group : judging.groups) best += group.points;
  if (judging.grading)
    best = judging.is_minimised ? kUnbounded : best_score(judging, *judging.grading, true);
  constexpr double kStep = 2e-6;
  return {.score = {{kStep, best - kStep}}};
}

/// The rest of the line after a tag in lower case, up to the end of its comment.
std::string text_after(std::string_view tag, const std::string& text) {
  const std::size_t found = lower_case(text).find(tag);
  if (found == std::string::npos) return "";
  const std::size_t start = found + tag.size();
  return std::string(trim(text.substr(start, text.find_first_of("\r\n*\"'}", start) - start)));
}

/// DOMjudge's comments, in any of the submission's files.
std::optional<Expectation> read_expected_results(const Problem& problem, const fs::path& path) {
  for (const auto& [name, file] :
       is_folder(path) ? files_below(path) : std::map<std::string, fs::path>{{"", path}}) {
    const std::string text =
        read_start(open_user_file(problem.origin.files->admit(file)), 256 * kKiB);
    const std::string after_score = text_after("@expected_score@:", text);
    const std::optional<double> score = parse_number(after_score);
    const std::string list =
        text_after("@expected_results@:", text) + ' ' + (score ? "" : after_score);
    Expectation expectation =
        expect_verdict(verdicts_named(split_words(replace_all(list, ",", " ")), file));
    if (expectation.verdict == Verdicts{Verdict::kAC, Verdict::kPC})
      expectation.speed = Speed::kFastEnough;
    if (score && !problem.judging.pass_fail) expectation.score = {*score, *score};
    if (expectation.score || !expectation.verdict.empty()) return expectation;
  }
  return std::nullopt;
}

/// Reads the keys that a map of submissions.yaml has over `expectation`.
std::vector<Expectation> read_rule(const Yaml& map, Expectation expectation) {
  if (const auto node = given(map, "permitted"))
    expectation.permitted = verdicts_named(node->words(), node->place());
  if (const auto node = given(map, "required"))
    expectation.required = verdicts_named(node->words(), node->place());
  if (const auto node = given(map, "message")) expectation.message = node->text();
  if (const auto node = given(map, "score"); node && !node->items().empty()) {
    expectation.score = {node->items().front().number(0, 1e18),
                         node->items().back().number(0, 1e18)};
  }
  derive_speed(expectation);
  const auto use = given(map, "use_for_time_limit");
  if (use && is_one_of(use->text(), "lower upper")) {
    Expectation bound = use->text() == "lower" ? rule("AC WA RTE", "") : rule("", "TLE");
    bound.tests = expectation.tests;
    derive_speed(bound);
    return {expectation, bound};
  }
  if (use && !use->boolean()) expectation.speed = Speed::kNothing;
  return {expectation};
}

/// A score that is given for some tests binds each group that the pattern names, and not their sum.
void add_rule_for_tests(const Problem& problem, const Yaml& map, const std::string& pattern,
                        std::vector<Expectation>& expectations) {
  std::vector<Expectation> rules = read_rule(map, {.tests = pattern});
  if (const auto score = rules[0].score; score && matches_path(pattern, "secret")) {
    rules[0].score.reset();
    rules.push_back({.score = score});
  } else if (score && pattern.find_first_of("*{") != std::string::npos) {
    rules[0].score.reset();
    for (const Group& group : problem.judging.groups) {
      if (matches_path(pattern, group.name)) rules.push_back({.tests = group.name, .score = score});
    }
  }
  std::ranges::move(rules, std::back_inserter(expectations));
}

bool has_any_rule(const Expectation& expectation) {
  return !expectation.permitted.empty() || !expectation.required.empty() || expectation.score ||
         !expectation.message.empty();
}

std::vector<Yaml::Entry> entries_of_rules(const Yaml& rules) {
  return rules.is_null() ? std::vector<Yaml::Entry>() : rules.entries();
}

void apply_key(const IcpcPackage& package, const Yaml::Entry& entry,
               DeclaredSubmission& submission) {
  const auto& [key, value] = entry;
  const std::string& name = key.text();
  if (name == "language") submission.source.language = icpc_language(package, value.text());
  if (name == "entrypoint" && is_folder(submission.source.path))
    submission.source.entry = value.text();
  if (is_one_of(name, kRuleKeys) || is_one_of(name, "language entrypoint authors model_solution"))
    return;
  if (!value.is_map())
    key.fail(fmt::format("unknown key {}; {}", quote(name), suggest(name, split(kRuleKeys, ' '))));
  add_rule_for_tests(package.problem, value, name, submission.expectations);
}

void apply_entry(const IcpcPackage& package, const Yaml& map, bool is_folder_rule,
                 DeclaredSubmission& submission) {
  if (map.is_null()) return;
  for (const Yaml::Entry& entry : map.entries())
    warn_on_error(package.problem, [&] { apply_key(package, entry, submission); });
  if (!is_folder_rule)
    std::ranges::copy(read_rule(map, {}), std::back_inserter(submission.expectations));
}

void read_expectations(const IcpcPackage& package, const Yaml& rules,
                       DeclaredSubmission& submission) {
  Problem& problem = package.problem;
  const std::string folder = submission.source.path.parent_path().filename();
  const std::string name = folder + '/' + submission.source.path.filename().string();
  std::vector<Expectation>& expectations = submission.expectations;
  expectations =
      package.is_legacy ? legacy_rules(folder) : read_rule(parse_yaml("", ""), modern_rule(folder));
  if (const auto own_rule = given(rules, folder))
    warn_on_error(problem, [&] { expectations = read_rule(*own_rule, modern_rule(folder)); });
  for (const Yaml::Entry& entry : entries_of_rules(rules)) {
    const std::string& pattern = entry.key.text();
    if (!matches_path(pattern, name)) continue;
    warn_on_error(problem,
                  [&] { apply_entry(package, entry.value, pattern == folder, submission); });
  }
  std::erase_if(expectations, [](const Expectation& each) {
    return !has_any_rule(each) && each.verdict.empty();
  });
  if (folder == "partially_accepted" && package.is_scoring && package.has_legacy_scoring)
    expectations.push_back(partial_score(problem.judging));
  warn_on_error(problem, [&] {
    const auto tagged = read_expected_results(problem, submission.source.path);
    if (tagged && package.is_legacy) expectations.clear();
    if (tagged) expectations.push_back(*tagged);
  });
}

/// The accepted submission that is likeliest to run here, and fast.
void choose_reference(Problem& problem) {
  // The one that generators.yaml names must write the answers, but a search can take any.
  const auto lacks_answers = [](const Group& group) {
    return std::ranges::any_of(group.tests, [](const Test& test) { return !test.answer; });
  };
  if (problem.authoring.reference && std::ranges::any_of(problem.judging.groups, lacks_answers))
    return;
  for (const char* extensions : {".cpp .cc .cxx .c", ".java", ".py .py3"}) {
    for (const DeclaredSubmission& submission : problem.authoring.submissions) {
      const bool is_right =
          std::ranges::any_of(submission.expectations, [](const Expectation& each) {
            return each.tests.empty() && each.permitted == Verdicts{Verdict::kAC, Verdict::kPC};
          });
      if (is_right && is_one_of(submission.source.path.extension().string(), extensions)) {
        problem.authoring.reference = submission.source;
        return;
      }
    }
  }
}

}  // namespace

void read_icpc_submissions(IcpcPackage& package) {
  Problem& problem = package.problem;
  const fs::path file = problem.origin.folder / "submissions/submissions.yaml";
  problem.origin.files->admit(file);
  Yaml rules = parse_yaml("", file);
  warn_on_error(problem, [&] {
    if (!is_there(file)) return;
    const Yaml read = load_yaml(file);
    std::ignore = entries_of_rules(read);
    rules = read;
  });
  // BAPCtools, unlike the specification, leaves the constants in submissions as they are.
  const bool fills_constants = !is_there(generators_file(problem));
  for (const fs::path& folder : list_folder(problem.origin.folder / "submissions")) {
    if (!is_folder(folder) && folder != file) package.strays.push_back(folder);
    for (const fs::path& path : list_icpc_programs(package, folder)) {
      // A link that leads nowhere, or a pipe.
      if (std::error_code ignored;
          !is_folder(problem.origin.files->admit(path)) && !fs::is_regular_file(path, ignored)) {
        package.strays.push_back(path);
        continue;
      }
      DeclaredSubmission submission{
          printable(folder.filename().string() + '/' + path.filename().string()),
          {.path = path,
           .place = path,
           .surroundings = fills_constants ? package.surroundings : nullptr}};
      read_expectations(package, rules, submission);
      problem.authoring.submissions.push_back(std::move(submission));
    }
  }
  for (const Yaml::Entry& entry : entries_of_rules(rules)) {
    const auto is_matched = [&](const DeclaredSubmission& submission) {
      return matches_path(entry.key.text(), submission.name);
    };
    if (std::ranges::none_of(problem.authoring.submissions, is_matched))
      problem.warnings.push_back(
          fmt::format("{}: {} matches no submission", entry.key.place(), quote(entry.key.text())));
  }
  choose_reference(problem);
}

}  // namespace judge::formats
