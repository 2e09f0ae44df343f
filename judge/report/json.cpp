#include "report/json.hpp"

#include <cmath>

#include "base/text.hpp"
#include "report/documents.hpp"

namespace judge::report {
namespace {

double milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

Json pace_json(const std::optional<Pace>& pace) {
  if (!pace) return nullptr;
  return {{"submission", pace->submission},
          {"test", pace->test},
          {"cpu_ms", milliseconds(pace->cpu)},
          {"stopped", pace->was_stopped}};
}

void add_result(Json& json, const TestReport& test) {
  json["verdict"] = code_of(test.verdict);
  json["cpu_ms"] = milliseconds(test.cpu);
  json["wall_ms"] = milliseconds(test.wall);
  json["memory_kib"] = test.memory / kKiB;
  json["message"] = printable(test.message);
}

Json mutant_json(const MutantReport& mutant) {
  Json json{{"line", mutant.line},
            {"column", mutant.column},
            {"kind", mutant.kind},
            {"change", printable(mutant.change)},
            {"status", name_of(mutant.status)}};
  if (mutant.status == MutantStatus::kKilled)
    json.update({{"test", mutant.test}, {"verdict", code_of(mutant.verdict)}});
  if (mutant.status == MutantStatus::kSurvived) json["cases"] = mutant.cases;
  if (mutant.proof) json.update(to_json(*mutant.proof));
  return json;
}

}  // namespace

namespace json_parts {

Json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  return value == std::floor(value) && std::abs(value) < 1e18
             ? Json(static_cast<std::int64_t>(value))
             : Json(value);
}

Json printable_list(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(printable(text));
  return list;
}

/// The input is left as it is, so that it can be fed to a program. JSON escapes what is unsafe.
Json to_json(const Counterexample& example) {
  return {{"input", example.input},
          {"answer", printable(example.answer)},
          {"output", printable(example.output)},
          {"verdict", code_of(example.verdict)},
          {"message", printable(example.message)}};
}

Json to_json(const SandboxReport& sandbox) {
  return {{"isolation", sandbox.isolation}, {"memory", sandbox.memory}};
}

Json to_json(const Limits& limits) {
  return {{"time_ms", number(milliseconds(limits.time))}, {"memory_kib", limits.memory / kKiB}};
}

Json to_json(const TestReport& test) {
  Json json{{"name", test.name}};
  add_result(json, test);
  json["credit"] = number(test.credit);
  if (test.score) json["score"] = number(*test.score);
  if (!test.transcript.empty()) json["transcript"] = printable(test.transcript);
  return json;
}

Json to_json(const SubmissionReport& submission) {
  Json groups = Json::array();
  Json tests = Json::array();
  for (const GroupReport& group : submission.groups) {
    groups.push_back({{"name", group.name},
                      {"verdict", code_of(group.verdict)},
                      {"score", number(group.score)},
                      {"max_score", number(group.max_score)}});
    for (const TestReport& test : group.tests) tests.push_back(to_json(test));
  }
  const TestReport* failure = deciding_test(submission);
  return {{"path", submission.path},
          {"language", submission.language},
          {"verdict", code_of(submission.verdict)},
          {"score", number(submission.score)},
          {"max_score", number(submission.max_score)},
          {"compile_log", printable(submission.compile_log)},
          {"message", printable(failure != nullptr && submission.message.empty()
                                    ? failure->name + ": " + failure->message
                                    : submission.message)},
          {"notes", printable_list(submission.notes)},
          {"groups", std::move(groups)},
          {"tests", std::move(tests)}};
}

}  // namespace json_parts

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_document(const Json& fields) {
  Json document{{"version", json_parts::kVersion}};
  document.update(fields);
  return dump(document);
}

namespace {

Json verification_fields(const Verification& verification) {
  const Report& report = verification.report;
  Json findings = Json::array();
  for (const CheckReport& check : verification.checks) {
    for (const Finding& finding : check.findings) {
      findings.push_back({{"level", finding.level == Finding::Level::kError ? "error" : "warning"},
                          {"code", finding.code},
                          {"subject", printable(finding.subject)},
                          {"message", printable(finding.message)}});
    }
  }
  Json submissions = Json::array();
  for (const SubmissionReport& submission : report.submissions) {
    const bool as_declared = verification.declarations[submissions.size()].is_met;
    submissions.emplace_back(to_json(submission))["as_declared"] = as_declared;
  }
  const TimeMargins& margins = verification.margins;
  return {{"problem", report.problem},
          {"sandbox", to_json(report.sandbox)},
          {"limits", to_json(report.limits)},
          {"findings", std::move(findings)},
          {"time",
           {{"slowest_right", pace_json(margins.slowest_right)},
            {"fastest_too_slow", pace_json(margins.fastest_too_slow)},
            {"suggested_limit_ms",
             margins.suggested_limit ? number(milliseconds(*margins.suggested_limit)) : Json()}}},
          {"submissions", std::move(submissions)}};
}

Json mutation_fields(const MutationReport& report) {
  Json counts;
  for (const MutantStatus status : kMutantStatuses) counts[name_of(status)] = report.count(status);
  counts["untried"] = report.untried;
  Json mutants = Json::array();
  for (const MutantReport& mutant : report.mutants) mutants.push_back(mutant_json(mutant));
  const std::optional<double> score = report.score();
  return {
      {"problem", report.about.problem},
      {"sandbox", to_json(report.about.sandbox)},
      {"warnings", report.about.warnings},
      {"reference", printable(report.reference)},
      {"score", score ? Json(*score) : Json()},
      {"counts", counts},
      {"resumed", report.resumed},
      {"saved", report.saved},
      {"reference_failure", report.reference_failure ? to_json(*report.reference_failure) : Json()},
      {"mutants", mutants}};
}

template <typename Result, typename Fields>
Json set_fields(const SetResult<Result>& set, const Fields& fields_of_one) {
  Json problems = Json::array();
  for (const auto& entry : set.problems) {
    Json& json =
        problems.emplace_back(Json{{"label", entry.label}, {"name", printable(entry.name)}});
    json.update(entry.result ? fields_of_one(*entry.result)
                             : Json{{"error", printable(entry.error)},
                                    {"exit_code", entry.is_judge_error ? 3 : 2}});
  }
  return {{"assignment", printable(set.name)}, {"problems", std::move(problems)}};
}

}  // namespace

void write_json(const Verification& verification, const ChunkSink& sink) {
  sink(json_document(verification_fields(verification)));
}

void write_json(const MutationReport& report, const ChunkSink& sink) {
  sink(json_document(mutation_fields(report)));
}

void write_json(const SetResult<Verification>& set, const ChunkSink& sink) {
  sink(json_document(set_fields(set, verification_fields)));
}

void write_json(const SetResult<MutationReport>& set, const ChunkSink& sink) {
  sink(json_document(set_fields(set, mutation_fields)));
}

Json json_fields(const SetResult<Generation>& set) {
  return set_fields(set, [](const Generation& result) { return json_fields(result); });
}

Json json_fields(const Generation& result) {
  Json tests = Json::array();
  for (const LockedTest& test : result.lock)
    tests.push_back({{"name", test.name}, {"input", test.input}, {"answer", test.answer}});
  Json changes = Json::array();
  for (const auto& [test, change] : result.changes)
    changes.push_back({{"test", test}, {"change", change}});
  return {{"problem", result.problem}, {"tests", tests}, {"changes", changes}};
}

Json json_fields(const RunReport& report) {
  Json json{{"sandbox", to_json(report.sandbox)},
            {"path", report.path},
            {"language", report.language},
            {"compile_log", printable(report.compile_log)}};
  add_result(json, report.test);
  json["exit_code"] = report.exit.code;
  json["signal"] = report.exit.signal;
  json["stdout"] = printable(report.output);
  json["stderr"] = printable(report.error_tail);
  return json;
}

Json json_fields(const StressReport& report) {
  const auto failure_json = [](const std::optional<StressFailure>& failure) {
    if (!failure) return Json();
    Json json = to_json(*failure);
    json["input"] = printable(failure->input);
    json["culprit"] = failure->blames_reference ? "reference" : "submission";
    return json;
  };
  const auto saved_json = [&](std::size_t place) {
    if (place >= report.saved.size()) return Json();
    return Json{{"test", printable(report.saved[place].test)},
                {"is_new", !report.saved[place].file.empty()}};
  };
  Json json{{"problem", printable(report.setting.problem)},
            {"sandbox", to_json(report.setting.sandbox)},
            {"warnings", report.setting.warnings},
            {"seed", report.seed},
            {"cases", report.cases},
            {"wall_ms", milliseconds(report.wall)},
            {"failure", failure_json(report.failure)},
            {"command", printable(report.command)}};
  if (report.submissions.empty()) {
    json.update({{"submission", printable(report.submission)},
                 {"saved", saved_json(0)},
                 {"found", nullptr}});
    if (report.failure)
      json["found"] = {{"strategy", report.strategy},
                       {"wall_ms", milliseconds(report.found_after)}};
    if (const auto& worst = report.worst)
      json["worst"] = {{"input", printable(worst->input)},
                       {"cpu_ms", milliseconds(worst->cpu)},
                       {"memory_kib", worst->memory / kKiB}};
    return json;
  }
  for (const StressedSubmission& each : report.submissions) {
    json["submissions"].push_back(
        {{"path", printable(each.path)},
         {"verdict", each.verdict == Verdict::kSkip ? Json() : Json(code_of(each.verdict))},
         {"error", each.error.empty() ? Json() : Json(printable(each.error))},
         {"cases", each.cases},
         {"failure", failure_json(each.failure)}});
  }
  Json& tests = json["tests"] = Json::array();
  for (const ProposedTest& test : report.tests) {
    Json catches = Json::array();
    for (const std::string& path : test.catches) catches.push_back(printable(path));
    tests.push_back({{"input", printable(test.input)},
                     {"answer", printable(test.answer)},
                     {"catches", catches},
                     {"saved", saved_json(tests.size())}});
  }
  return json;
}

std::string error_json(const std::string& message, int exit_code) {
  return json_document({{"error", printable(message)}, {"exit_code", exit_code}});
}

}  // namespace judge::report
