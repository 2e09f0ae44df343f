#include "server/api/problem_view.hpp"

#include "language/driver.hpp"
#include "model/score.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/trial.hpp"

namespace judge::server {
namespace {

constexpr Bytes kLongestSampleShown = 16 * kKiB;

const char* kind_of(const Problem& problem) {
  if (problem.judging.function()) return "function";
  if (problem.judging.is_output_only()) return "output-only";
  if (problem.judging.passes > 1) return "multi-pass";
  return problem.judging.interactor() ? "interactive" : "batch";
}

double best_score_of(const Problem& problem) {
  SubmissionReport nothing{.verdict = Verdict::kCE, .groups = blank_groups(problem.judging)};
  score(problem.judging, false, nothing);
  return nothing.max_score;
}

report::json_parts::Json signature_json(const Signature& function) {
  using report::json_parts::Json;
  Json arguments = Json::array();
  for (const auto& [name, type] : function.arguments)
    arguments.push_back({{"name", name}, {"type", to_string(type)}});
  return {
      {"name", function.name},
      {"arguments", arguments},
      {"returns", to_string(function.returns)},
      {"changes", function.changes ? Json(function.arguments[*function.changes].name) : Json()}};
}

/// By the id of each language that is allowed, has a driver and can write the signature's types.
report::json_parts::Json starters_json(const Judging& judging,
                                       const language::Languages& languages) {
  report::json_parts::Json starters = report::json_parts::Json::object();
  for (const language::Language& language : languages.all()) {
    if (!judging.languages.empty() && !language.is_any_of(judging.languages)) continue;
    try {
      const language::Starter starter =
          language::starter_for(*judging.function(), language, languages);
      starters[language.id] = {
          {"signature", starter.signature}, {"code", starter.code}, {"hint", starter.hint}};
    } catch (const language::SourceFault&) {
      continue;
    }
  }
  return starters;
}

report::json_parts::Json function_json(const Judging& judging,
                                       const language::Languages& languages) {
  if (!judging.function()) return nullptr;
  report::json_parts::Json json = signature_json(*judging.function());
  json["methods"] = report::json_parts::Json::array();
  for (const Signature& method : judging.function()->methods)
    json["methods"].push_back(signature_json(method));
  json["starters"] = starters_json(judging, languages);
  return json;
}

report::json_parts::Json samples_json(const Problem& problem,
                                      const evaluate::PreparedProblem& prepared) {
  report::json_parts::Json samples = report::json_parts::Json::array();
  for (std::size_t group = 0; group < problem.judging.groups.size(); ++group) {
    for (std::size_t i = 0;
         problem.judging.groups[group].sample && i < prepared.tests[group].size(); ++i) {
      if (samples.size() == kMostSamplesShown) return samples;
      const evaluate::TestCase& data = prepared.tests[group][i];
      samples.push_back(
          {{"name", problem.judging.groups[group].tests[i].name},
           {"input", data.input.read(kLongestSampleShown)},
           {"answer", data.answer.read(kLongestSampleShown)},
           {"is_cut", std::max(data.input.size(), data.answer.size()) > kLongestSampleShown}});
    }
  }
  return samples;
}

std::vector<std::string> allowed_languages(const Judging& judging,
                                           const report::json_parts::Json& function) {
  if (function.is_null()) return judging.languages;
  std::vector<std::string> ids;
  ids.reserve(function["starters"].size());
  for (const auto& starter : function["starters"].items()) ids.push_back(starter.key());
  return ids;
}

}  // namespace

void describe_problem(ListedProblem& listed, const Problem& problem,
                      const evaluate::PreparedProblem& prepared,
                      const statement::Statement& statement, const evaluate::Context& context) {
  using report::json_parts::Json;
  Json groups = Json::array();
  std::size_t test_count = 0;
  for (const Group& group : problem.judging.groups) {
    groups.push_back(
        {{"name", group.name},
         {"sample", group.sample},
         {"max_score",
          problem.judging.pass_fail ? Json() : report::json_parts::number(group.points)},
         {"test_count", group.tests.size()}});
    test_count += group.tests.size();
  }
  Json json{{"id", listed.id},
            {"name", problem.name},
            {"revision", listed.revision},
            {"origin", listed.is_uploaded ? "upload" : "folder"},
            {"format", problem.origin.format},
            {"kind", kind_of(problem)},
            {"limits", report::json_parts::to_json(problem.judging.limits)},
            {"max_score", report::json_parts::number(best_score_of(problem))},
            {"pass_fail", problem.judging.pass_fail},
            {"test_count", test_count}};
  if (!problem.judging.preferred_languages.empty())
    json["preferred_languages"] = problem.judging.preferred_languages;
  listed.summary = compact_json(json);

  Json files = Json::array();
  for (const auto& file : listed.public_files) files.push_back(file.first);
  Json function = function_json(problem.judging, context.languages);
  json["languages"] = allowed_languages(problem.judging, function);
  json["function"] = std::move(function);
  if (problem.judging.has_secret_grader) json["has_secret_grader"] = true;
  json["input_file"] = text_or_null(problem.judging.named_files().input_file);
  json["output_file"] = text_or_null(problem.judging.named_files().output_file);
  json["statement"] = {{"html", statement.html}, {"files", std::move(files)}};
  json["groups"] = std::move(groups);
  json["samples"] = samples_json(problem, prepared);
  listed.description = compact_json(json);
}

}  // namespace judge::server
