#include "server/queue/result_document.hpp"

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "grade/excerpts.hpp"
#include "model/grading.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

void add_service_fields(Json& json, const Group& group, const TestReport& test) {
  json["sample"] = group.sample;
  if (!test.evidence) return;
  const auto add = [&](const char* name, const Excerpt& excerpt) {
    json[name] = printable(excerpt.text);
    json["excerpts"][name] = {{"first_line", excerpt.first_line},
                              {"size", excerpt.whole_size},
                              {"is_cut", excerpt.is_cut}};
  };
  add("input", *test.evidence->input);
  add("answer", *test.evidence->answer);
  add("output", test.evidence->output);
  json["error_output"] = printable(test.evidence->error_tail);
}

Json details_of(const SubmissionReport& submission) {
  Json skipped = Json::array();
  for (const GroupReport& group : submission.groups) {
    if (!group.message.empty())
      skipped.push_back(
          {{"name", group.name}, {"why", group.message}, {"is_blocked", group.is_blocked}});
  }
  Json samples = Json::array();
  for (const TestReport& sample : submission.samples)
    add_service_fields(samples.emplace_back(report::json_parts::to_json(sample)), {.sample = true},
                       sample);
  return {{"time_limit_us", submission.time_limit.count()},
          {"memory_limit", submission.memory_limit},
          {"message", printable(submission.message)},
          {"skipped", std::move(skipped)},
          {"samples", std::move(samples)}};
}

double number_in(const Json& value) {
  return value.is_null() ? kUnbounded : value.get<double>();
}

Duration milliseconds_in(const Json& value) {
  return Duration(std::llround(value.get<double>() * 1000));
}

Verdict stored_verdict(const Json& object) {
  return verdict_from_code(object.at("verdict").get<std::string>()).value_or(Verdict::kJE);
}

TestReport test_in(const Json& json) {
  TestReport test{.name = json.at("name"),
                  .verdict = stored_verdict(json),
                  .credit = number_in(json.at("credit")),
                  .cpu = milliseconds_in(json.at("cpu_ms")),
                  .wall = milliseconds_in(json.at("wall_ms")),
                  .memory = json.at("memory_kib").get<Bytes>() * kKiB,
                  .message = json.at("message"),
                  .transcript = json.value("transcript", "")};
  if (json.contains("score")) test.score = number_in(json["score"]);
  if (!json.contains("excerpts")) return test;
  const auto excerpt = [&](const char* name) {
    const Json& place = json["excerpts"].at(name);
    return Excerpt{json.at(name), place.at("first_line"), place.at("size"), place.at("is_cut")};
  };
  test.evidence =
      std::make_shared<const Evidence>(Evidence{std::make_shared<const Excerpt>(excerpt("input")),
                                                std::make_shared<const Excerpt>(excerpt("answer")),
                                                excerpt("output"), json.at("error_output")});
  const Excerpt& output = test.evidence->output;
  if (test.verdict == Verdict::kWA && output.text.size() == output.whole_size)
    test.output_hash = grade::hash_tokens(output.text);
  return test;
}

std::map<std::string, const Json*> by_name(const Json& list) {
  std::map<std::string, const Json*> items;
  for (const Json& item : list) items[item.at("name")] = &item;
  return items;
}

void read_groups(const Json& json, SubmissionReport& submission) {
  const auto groups = by_name(json.at("groups"));
  const auto tests = by_name(json.at("tests"));
  for (GroupReport& group : submission.groups) {
    if (const auto found = groups.find(group.name); found != groups.end()) {
      group.verdict = stored_verdict(*found->second);
      group.score = number_in(found->second->at("score"));
      group.max_score = number_in(found->second->at("max_score"));
    }
    for (TestReport& test : group.tests) {
      if (const auto found = tests.find(test.name); found != tests.end())
        test = test_in(*found->second);
    }
  }
}

void read_details(const Json& details, SubmissionReport& submission) {
  submission.time_limit = Duration(details.at("time_limit_us").get<Duration::rep>());
  submission.memory_limit = details.at("memory_limit");
  submission.message = details.at("message");
  const auto skipped = by_name(details.at("skipped"));
  for (GroupReport& group : submission.groups) {
    if (const auto found = skipped.find(group.name); found != skipped.end()) {
      group.message = found->second->at("why");
      group.is_blocked = found->second->at("is_blocked");
    }
  }
  for (const Json& sample : details.at("samples")) submission.samples.push_back(test_in(sample));
}

std::string wrap(const std::string& problem, Json sandbox, Json limits, Json submission) {
  return compact_json({{"version", report::json_parts::kVersion},
                       {"problem", problem},
                       {"sandbox", std::move(sandbox)},
                       {"limits", std::move(limits)},
                       {"submissions", Json::array({std::move(submission)})}});
}

}  // namespace

std::string test_document(const Group& group, const TestReport& test) {
  Json json = report::json_parts::to_json(test);
  add_service_fields(json, group, test);
  return compact_json(json);
}

std::string result_document(const Judging& judging, const Report& report) {
  const SubmissionReport& submission = report.submissions.at(0);
  Json json = report::json_parts::to_json(submission);
  auto next = json["tests"].begin();
  for (std::size_t i = 0; i < submission.groups.size(); ++i) {
    for (const TestReport& test : submission.groups[i].tests)
      add_service_fields(*next++, judging.groups[i], test);
  }
  if (!submission.groups.empty()) json["details"] = details_of(submission);
  return wrap(report.problem, report::json_parts::to_json(report.sandbox),
              report::json_parts::to_json(report.limits), std::move(json));
}

Report report_in(const std::string& document, SubmissionReport blank) {
  const Json whole = Json::parse(document);
  const Json& json = whole.at("submissions").at(0);
  Report report{.submissions = {std::move(blank)}};
  if (const Json& limits = whole.at("limits"); !limits.is_null()) {
    report.limits.time = milliseconds_in(limits.at("time_ms"));
    report.limits.memory = limits.at("memory_kib").get<Bytes>() * kKiB;
    report.sandbox = {whole.at("sandbox").at("isolation"), whole.at("sandbox").at("memory")};
  }
  SubmissionReport& submission = report.submissions[0];
  submission.path = json.at("path");
  submission.language = json.at("language");
  submission.verdict = stored_verdict(json);
  submission.compile_log = json.at("compile_log");
  submission.notes = json.value("notes", std::vector<std::string>());
  if (submission.verdict == Verdict::kJE) submission.message = json.at("message");
  if (json.at("groups").empty()) return report;
  submission.score = number_in(json.at("score"));
  submission.max_score = number_in(json.at("max_score"));
  read_groups(json, submission);
  if (json.contains("details")) read_details(json["details"], submission);
  return report;
}

std::string failure_document(const GradePayload& payload, const std::string& message) {
  return wrap(payload.problem, nullptr, nullptr,
              report::json_parts::to_json(SubmissionReport{.path = payload.file_name,
                                                           .language = payload.language,
                                                           .verdict = Verdict::kJE,
                                                           .message = message}));
}

}  // namespace judge::server
