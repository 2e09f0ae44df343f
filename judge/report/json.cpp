#include "report/json.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "report/json_parts.hpp"

namespace judge::report {
namespace json_parts {

std::string dump(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  return value == std::floor(value) && std::abs(value) < 1e18
             ? Json(static_cast<std::int64_t>(value))
             : Json(value);
}

double milliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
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

Json to_json(const std::optional<Pace>& pace) {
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

using json_parts::add_result, json_parts::dump, json_parts::Json, json_parts::kVersion,
    json_parts::milliseconds, json_parts::number, json_parts::to_json;

std::string verification_json(const Verification& verification) {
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
    const bool as_declared = verification.as_declared[submissions.size()];
    submissions.emplace_back(to_json(submission))["as_declared"] = as_declared;
  }
  const TimeMargins& margins = verification.margins;
  return dump(
      {{"version", kVersion},
       {"problem", report.problem},
       {"sandbox", to_json(report.sandbox)},
       {"limits", to_json(report.limits)},
       {"findings", std::move(findings)},
       {"time",
        {{"slowest_right", to_json(margins.slowest_right)},
         {"fastest_too_slow", to_json(margins.fastest_too_slow)},
         {"suggested_limit_ms",
          margins.suggested_limit ? number(milliseconds(*margins.suggested_limit)) : Json()}}},
       {"submissions", std::move(submissions)}});
}

std::string written_json(const std::string& path, const std::vector<std::string>& warnings) {
  return dump({{"version", kVersion}, {"path", path}, {"warnings", warnings}});
}

std::string generate_json(const std::string& problem, const Lock& lock,
                          const std::vector<LockDifference>& differences) {
  Json tests = Json::array();
  for (const LockedTest& test : lock) {
    tests.push_back({{"name", test.name}, {"input", test.input}, {"answer", test.answer}});
  }
  Json changes = Json::array();
  for (const auto& [test, change] : differences)
    changes.push_back({{"test", test}, {"change", change}});
  return dump(
      {{"version", kVersion}, {"problem", problem}, {"tests", tests}, {"changes", changes}});
}

std::string run_json(const RunReport& report) {
  Json json{{"version", kVersion},
            {"sandbox", to_json(report.sandbox)},
            {"path", report.path},
            {"language", report.language},
            {"compile_log", printable(report.compile_log)}};
  add_result(json, report.test);
  json["exit_code"] = report.exit.code;
  json["signal"] = report.exit.signal;
  json["stdout"] = printable(report.output);
  json["stderr"] = printable(report.error_tail);
  return dump(json);
}

std::string cache_json(const std::string& folder, const StoreUsage& usage, Bytes limit) {
  return dump({{"version", kVersion},
               {"folder", folder},
               {"bytes", usage.size},
               {"limit_bytes", limit},
               {"programs", usage.programs},
               {"data_files", usage.data_files}});
}

std::string stub_json(const StubReport& stub) {
  return dump({{"version", kVersion},
               {"language", stub.language},
               {"signature", stub.signature},
               {"code", stub.code},
               {"hint", stub.hint}});
}

std::string listening_json(const std::string& url) {
  return dump({{"version", kVersion}, {"url", url}});
}

std::string tokens_json(const std::vector<TokenReport>& tokens) {
  Json list = Json::array();
  for (const TokenReport& each : tokens) {
    list.push_back({{"name", each.name}, {"role", each.role}});
    if (!each.token.empty()) list.back()["token"] = each.token;
    if (!each.created_at.empty()) list.back()["created_at"] = each.created_at;
  }
  return dump({{"version", kVersion}, {"tokens", std::move(list)}});
}

std::string error_json(const std::string& message, int exit_code) {
  return dump({{"version", kVersion}, {"error", printable(message)}, {"exit_code", exit_code}});
}

}  // namespace judge::report
