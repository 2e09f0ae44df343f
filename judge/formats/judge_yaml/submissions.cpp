
#include "base/text.hpp"
#include "formats/glob.hpp"
#include "formats/judge_yaml/load.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

Verdicts read_verdicts(const Yaml& list) {
  const std::vector<std::string> codes{"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "PC"};
  Verdicts verdicts;
  for (const Yaml& node : list.items())
    verdicts.insert(verdict_from_code(codes[node.choice("verdict", codes)]).value());
  return verdicts;
}

Expectation read_expectation(const Yaml& map, std::vector<std::string> keys) {
  keys.insert(keys.begin(),
              {"verdict", "score", "permitted", "required", "message", "tests", "speed"});
  map.allow_keys("a submission", keys);
  const auto verdict = map.find("verdict");
  Expectation expectation = verdict ? expect_verdict(read_verdicts(*verdict)) : Expectation();
  if (const auto node = map.find("permitted")) expectation.permitted = read_verdicts(*node);
  if (const auto node = map.find("required")) expectation.required = read_verdicts(*node);
  if (const auto node = map.find("message")) expectation.message = node->text();
  if (const auto node = map.find("tests")) expectation.tests = node->text();
  if (const auto node = map.find("speed"))
    expectation.speed =
        static_cast<Expectation::Speed>(node->choice("speed", {"any", "fast", "slow"}));
  if (const auto node = map.find("score")) {
    const std::vector<Yaml> bounds = node->items();
    if (bounds.empty() || bounds.size() > 2)
      node->fail("give a score, or a range such as [40, 70]");
    expectation.score = {bounds.front().number(0, 1e18), bounds.back().number(0, 1e18)};
  }
  return expectation;
}

DeclaredSubmission read_declaration(const Yaml& node) {
  DeclaredSubmission declared{.source = {.place = node.place(), .author = Author::kContestant}};
  if (!node.is_map()) {
    declared.expectations = {expect_verdict(read_verdicts(node))};
    return declared;
  }
  declared.expectations = {read_expectation(node, {"language", "entry", "also"})};
  if (const auto language = node.find("language")) declared.source.language = language->text();
  if (const auto entry = node.find("entry")) declared.source.entry = entry->text();
  if (const auto more = node.find("also")) {
    for (const Yaml& map : more->items())
      declared.expectations.push_back(read_expectation(map, {}));
  }
  return declared;
}

}  // namespace

std::vector<DeclaredSubmission> read_submissions(const Yaml& node, const Problem& problem) {
  std::vector<DeclaredSubmission> submissions;
  for (const auto& [pattern, expected] : node.entries()) {
    DeclaredSubmission declared = read_declaration(expected);
    const std::vector<fs::path> paths = glob(problem.origin.folder, read_path(pattern, problem));
    if (paths.empty())
      pattern.fail(quote(pattern.text()) + " matches no file; correct it or remove it");
    for (const fs::path& path : paths) {
      declared.source.path = path;
      declared.name = printable(
          fs::absolute(path)
              .lexically_normal()
              .lexically_relative(fs::absolute(problem.origin.folder / ".").lexically_normal())
              .string());
      std::erase_if(submissions,
                    [&](const DeclaredSubmission& earlier) { return earlier.source.path == path; });
      submissions.push_back(declared);
    }
  }
  return submissions;
}

}  // namespace judge::formats
