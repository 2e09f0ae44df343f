#include "formats/export.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/export_samples.hpp"
#include "formats/export_statement.hpp"
#include "formats/judge_yaml/load.hpp"
#include "formats/lock_file.hpp"
#include "formats/yaml_writer.hpp"

namespace judge::formats {
namespace {

Document exactly(Duration time) {
  return time.count() % 1'000'000 == 0
             ? fmt::format("{}s", time.count() / 1'000'000)
             : fmt::format("{}ms", static_cast<double>(time.count()) / 1e3);
}

Document exactly(Bytes size) {
  return size % kMiB == 0 ? fmt::format("{} MiB", size / kMiB) : fmt::format("{} B", size);
}

Document exactly(double number) {
  return number;
}

template <typename Value>
void set_if_given(Document& map, const char* key, const std::optional<Value>& value) {
  if (value) map[key] = exactly(*value);
}

void set_unless_empty(Document& map, const char* key, const Document& value) {
  const bool is_empty = value.is_string() ? value.get<std::string>().empty() : value.empty();
  if (!is_empty) map[key] = value;
}

Document write_limits(const Limits& limits) {
  Document map{{"time", exactly(limits.time)},
               {"memory", exactly(limits.memory)},
               {"output", exactly(limits.output)}};
  if (limits.files != Limits().files) map["files"] = exactly(limits.files);
  if (limits.threads != Limits().threads) map["threads"] = limits.threads;
  set_if_given(map, "wall", limits.wall);
  set_if_given(map, "stack", limits.stack);
  set_if_given(map, "code", limits.code);
  set_if_given(map, "compile_time", limits.compile_time);
  set_if_given(map, "compile_memory", limits.compile_memory);
  set_if_given(map, "setter_time", limits.setter_time);
  return map;
}

Document write_comparer(const Comparer& comparer) {
  if (comparer.tolerance) return {{"float", *comparer.tolerance}};
  const std::string& kind = comparer_names().at(static_cast<std::size_t>(comparer.kind));
  Document settings = Document::object();
  set_unless_empty(settings, "match", comparer.pattern);
  if (comparer.ignore_case) settings["ignore_case"] = true;
  if (comparer.spacing != Comparer::Spacing::kFree)
    settings["spacing"] = spacing_names().at(static_cast<std::size_t>(comparer.spacing));
  set_if_given(settings, "absolute", comparer.absolute);
  set_if_given(settings, "relative", comparer.relative);
  return settings.empty() ? Document(kind) : Document{{kind, settings}};
}

Document write_arguments(const std::map<std::string, std::vector<std::string>>& by_name) {
  const auto shared = by_name.find(TestSettings::kEveryValidator);
  return shared != by_name.end() ? Document(shared->second) : Document(by_name);
}

Document write_settings(const TestSettings& settings) {
  Document map = Document::object();
  if (settings.comparer) map["checker"] = write_comparer(*settings.comparer);
  set_unless_empty(map, "arguments", settings.arguments);
  set_unless_empty(map, "checker_arguments", settings.checker_arguments);
  set_unless_empty(map, "validator_arguments", write_arguments(settings.validator_arguments));
  set_unless_empty(map, "answer_validator_arguments",
                   write_arguments(settings.answer_validator_arguments));
  return map;
}

Document write_verdicts(const Verdicts& verdicts) {
  Document list = Document::array();
  for (const Verdict verdict : verdicts) list.push_back(code_of(verdict));
  return list.size() == 1 ? list[0] : list;
}

Document write_expectation(const Expectation& expectation) {
  Document map = Document::object();
  set_unless_empty(map, "tests", expectation.tests);
  set_unless_empty(map, "verdict", write_verdicts(expectation.verdict));
  set_unless_empty(map, "permitted", write_verdicts(expectation.permitted));
  set_unless_empty(map, "required", write_verdicts(expectation.required));
  set_unless_empty(map, "message", expectation.message);
  if (expectation.score) {
    const auto [least, most] = *expectation.score;
    map["score"] = least == most ? Document(least) : Document{least, std::min(most, 1e18)};
  }
  if (expectation.speed != expect_verdict(expectation.verdict).speed)
    map["speed"] =
        std::array{"any", "fast", "slow"}.at(static_cast<std::size_t>(expectation.speed));
  return map;
}

Document write_grading(const Problem& problem, const Grading& node) {
  if (node.group) return problem.judging.groups[*node.group].name;
  Document map{{"on_reject", node.stops_at_rejection ? "break" : "continue"}};
  if (node.accept_score != 1)
    map["accept_score"] = node.accept_score ? Document(*node.accept_score) : Document("checker");
  if (node.reject_score != 0) map["reject_score"] = node.reject_score;
  if (node.checker_scores) map["checker_scores"] = true;
  if (node.checker_may_score) map["checker_may_score"] = true;
  if (node.best && *node.best != kUnbounded) map["best"] = *node.best;
  set_if_given(map, "worst", node.worst);
  if (node.is_pass_fail) map["pass_fail"] = true;
  if (node.is_custom) map["custom"] = true;
  set_unless_empty(map, "flags", node.flags);
  for (const Grading& part : node.parts) map["parts"].push_back(write_grading(problem, part));
  return map;
}

class JudgeWriter {
 public:
  explicit JudgeWriter(Export& job) : job_(job), problem_(job.problem) {}

  void write() {
    root_ = {
        {"version", 1}, {"name", problem_.name}, {"limits", write_limits(problem_.judging.limits)}};
    if (const Timing& timing = problem_.authoring.timing;
        timing.accepted_margin != Timing().accepted_margin ||
        timing.too_slow_margin != Timing().too_slow_margin) {
      root_["margins"] = {{"accepted", std::max(timing.accepted_margin, 1.0)},
                          {"too_slow", std::max(timing.too_slow_margin, 1.0)}};
    }
    set_unless_empty(root_, "author", problem_.credits.author);
    set_unless_empty(root_, "source", problem_.credits.source);
    set_unless_empty(root_, "license", problem_.credits.license);
    if (copy_statements(job_, "statement")) root_["statement"] = "statement/*";
    write_kind();
    write_programs();
    if (problem_.authoring.description_source)
      root_["input"] = to_document(*problem_.authoring.description_source);
    if (problem_.authoring.trusts_data) root_["trust_data"] = true;
    root_["binary"] = true;
    if (problem_.judging.partial_credit != PartialCredit::kFails)
      root_["partial_credit"] =
          problem_.judging.partial_credit == PartialCredit::kCaps ? "caps" : "passes";
    for (std::size_t i = 0; i < problem_.judging.groups.size(); ++i)
      root_["groups"].push_back(write_group(problem_.judging.groups[i], job_.prepared.tests[i]));
    if (problem_.judging.grading)
      root_["grading"] = write_grading(problem_, *problem_.judging.grading);
    if (problem_.judging.grading && problem_.judging.is_minimised) root_["objective"] = "min";
    for (const DeclaredSubmission& submission : problem_.authoring.submissions)
      write_submission(submission);
    write_validation_samples();
    job_.draft.write("judge.yaml", to_yaml(root_));
    job_.draft.write("judge.lock", format_lock(evaluate::lock_of(job_.prepared)));
  }

 private:
  /// Returns its path, and fills `map` with what else must be said of it.
  std::string copy(const ProgramSource& source, const fs::path& folder, Document& map) const {
    const Export::Copy copy = job_.copy_program(source, folder);
    set_unless_empty(map, "language", source.language);
    set_unless_empty(map, "entry", copy.entry);
    return copy.path;
  }

  [[nodiscard]] Document program(const ProgramSource& source, const fs::path& folder,
                                 Document more = Document::object()) const {
    Document map{{"path", copy(source, folder, more)}};
    map.update(more);
    return more.empty() ? map["path"] : map;
  }

  [[nodiscard]] Document write_checker(const Checker& checker, const fs::path& folder) const {
    Document map{{"program", program(checker.source, folder)},
                 {"protocol", protocol_names().at(static_cast<std::size_t>(checker.protocol))}};
    set_unless_empty(map, "arguments", checker.arguments);
    set_if_given(map, "points", checker.points);
    if (checker.scores_in_test_points) map["points"] = "test";
    set_if_given(map, "time", checker.time);
    set_if_given(map, "memory", checker.memory);
    if (!checker.gives_feedback) map["feedback"] = false;
    if (checker.scores_failed_runs) map["scores_failed_runs"] = true;
    return map;
  }

  static Document arguments_of(const Signature& function) {
    Document map = Document::object();
    for (const auto& [name, type] : function.arguments) map[name] = to_string(type);
    return map;
  }

  void write_signature(const Signature& signature) {
    Document& map = root_[signature.is_class() ? "class" : "function"];
    map["name"] = signature.name;
    map[signature.is_class() ? "constructor" : "arguments"] = arguments_of(signature);
    if (!signature.is_class()) map["returns"] = to_string(signature.returns);
    if (signature.changes) map["changes"] = signature.arguments[*signature.changes].name;
    for (const Signature& method : signature.methods) {
      map["methods"][method.name] = {{"arguments", arguments_of(method)},
                                     {"returns", to_string(method.returns)}};
    }
  }

  void write_kind() {
    if (const Signature* function = problem_.judging.function()) write_signature(*function);
    if (problem_.judging.interactor())
      root_["interactor"] = write_checker(*problem_.judging.interactor(), "interactor");
    if (const auto* kind = std::get_if<InteractiveKind>(&problem_.judging.kind))
      set_unless_empty(root_["interactor"], "pipes", kind->pipes);
    if (problem_.judging.is_output_only()) root_["output_only"] = true;
    set_unless_empty(root_, "defines", problem_.judging.defines);
    if (problem_.judging.has_secret_grader)
      job_.warn(
          "judge.yaml has no secret graders, so a server lets contestants see what this one "
          "writes");
    for (const auto& [detected, preferred] : problem_.judging.preferred_languages)
      job_.warn(
          fmt::format("to grade {} as this package does, pass --language {}", detected, preferred));
    if (problem_.judging.checker || !problem_.judging.interactor())
      root_["checker"] = problem_.judging.checker
                             ? write_checker(*problem_.judging.checker, "checker")
                             : write_comparer(problem_.judging.comparer);
    if (problem_.judging.passes > 1) root_["passes"] = problem_.judging.passes;
    if (!problem_.judging.named_files().input_file.empty())
      root_["io"]["input"] = problem_.judging.named_files().input_file;
    if (!problem_.judging.named_files().output_file.empty())
      root_["io"]["output"] = problem_.judging.named_files().output_file;
    if (problem_.judging.named_files().allows_closing_input) root_["closing_input"] = true;
    set_unless_empty(root_, "languages", problem_.judging.languages);
    set_unless_empty(root_, "environment", problem_.judging.environment);
    for (const Inclusion& inclusion : problem_.judging.included) {
      const std::string language =
          inclusion.language == Inclusion::kByExtension ? "any" : inclusion.language;
      const fs::path folder = "include" / fs::path(plain_name(language));
      for (const auto& [name, text] : inclusion.files) job_.draft.write(folder / name, text);
      // A folder's hidden files count only where they are named.
      std::set<std::string> paths;
      for (const auto& file : inclusion.files)
        paths.insert(is_junk(file.first) ? folder / file.first : folder);
      root_["include"][language]["files"] =
          paths.size() == 1 ? Document(*paths.begin()) : Document(paths);
      set_unless_empty(root_["include"][language], "prelude", inclusion.prelude);
      set_unless_empty(root_["include"][language], "submission", inclusion.submission_name);
    }
  }

  [[nodiscard]] Document write_validator(const Validator& validator, const fs::path& folder) const {
    Document more = Document::object();
    if (!validator.accepts_with_zero) more["protocol"] = "icpc";
    if (validator.is_optional || validator.name != validator.source.path.stem())
      more["name"] = validator.name;
    if (validator.is_optional) more["optional"] = true;
    return program(validator.source, folder, std::move(more));
  }

  void write_programs() {
    if (problem_.authoring.reference)
      root_["reference"] = program(*problem_.authoring.reference, "reference");
    if (problem_.judging.grader) root_["grader"] = program(*problem_.judging.grader, "grader");
    for (const Validator& validator : problem_.authoring.validators)
      root_["validator"].push_back(write_validator(validator, "validators"));
    for (const Validator& validator : problem_.authoring.answer_validators)
      root_["answer_validator"].push_back(write_validator(validator, "answer_validators"));
    for (const auto& [name, source] : problem_.authoring.generators)
      root_["generators"][name] = program(source, "generators");
  }

  [[nodiscard]] Document write_group(const Group& group,
                                     const std::vector<evaluate::TestCase>& data) const {
    Document map{{"name", group.name}};
    if (group.sample) map["sample"] = true;
    if (!problem_.judging.pass_fail && !group.graded && group.points > 0)
      map["points"] = group.points;
    if (group.rule != ScoreRule::kAll && !group.graded)
      map["score"] = group.rule == ScoreRule::kSum ? "sum" : "min";
    for (const std::size_t need : group.needs) {
      if (!problem_.judging.pass_fail) map["needs"].push_back(problem_.judging.groups[need].name);
    }
    if (group.constraints) map["constraints"] = to_document(*group.constraints);
    const Document shared = write_settings(group.tests[0].settings);
    const bool are_alike = std::ranges::all_of(
        group.tests, [&](const Test& test) { return write_settings(test.settings) == shared; });
    if (are_alike) map.update(shared);
    for (std::size_t i = 0; i < data.size(); ++i) {
      const Test& test = group.tests[i];
      const std::string name = test.name.substr(group.name.size() + 1);
      const std::string path = "data/" + test.name;
      job_.copy_test(data[i], path);
      Document entry{{"files", path + ".in"}};
      if (name.find('/') != std::string::npos) entry["name"] = name;
      if (group.rule == ScoreRule::kSum && !problem_.judging.pass_fail && test.weight != 1)
        entry["weight"] = test.weight;
      if (!data[i].files.empty()) entry["work_files"] = path + ".files";
      if (!are_alike) entry.update(write_settings(test.settings));
      map["tests"].push_back(std::move(entry));
    }
    return map;
  }

  void write_validation_samples() {
    const auto key_of = [](const ValidationSample& sample) {
      return fmt::format("{}valid_{}", sample.is_valid ? "" : "in",
                         sample.output ? "outputs" : "inputs");
    };
    copy_validation_samples(job_, key_of,
                            [&](const ValidationSample& sample, const evaluate::TestCase& data,
                                const std::string& path) {
                              Document entry{{"files", path + ".in"}};
                              set_unless_empty(entry, "group", sample.group);
                              if (!data.files.empty()) entry["work_files"] = path + ".files";
                              entry.update(write_settings(sample.test.settings));
                              root_[key_of(sample)].push_back(std::move(entry));
                            });
  }

  void write_submission(const DeclaredSubmission& submission) {
    Document map = Document::object();
    for (const Expectation& expectation : submission.expectations) {
      if (expectation.is_advice || expectation.verdict.contains(Verdict::kJE)) continue;
      if (map.empty()) {
        map = write_expectation(expectation);
      } else {
        map["also"].push_back(write_expectation(expectation));
      }
    }
    const std::string folder = plain_name(submission.source.path.parent_path().filename().string());
    const std::string path = copy(
        submission.source,
        problem_.origin.format.starts_with("icpc") ? "submissions/" + folder : "submissions", map);
    root_["submissions"][path] = map.size() == 1 && map.contains("verdict") ? map["verdict"] : map;
  }

  Export& job_;
  const Problem& problem_;
  Document root_;
};

}  // namespace

void export_judge_yaml(Export& job, const std::string& /*version*/) {
  JudgeWriter(job).write();
}

}  // namespace judge::formats
