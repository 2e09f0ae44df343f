
#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/judge_yaml/load.hpp"
#include "model/grading_tree.hpp"

namespace judge::formats {
namespace {

/// `next` is the index of the group that must come next: a stop skips what comes after it.
Grading read_part(const Yaml& node, const Problem& problem, std::size_t& next) {
  if (!node.is_map()) {
    if (next == problem.judging.groups.size() || problem.judging.groups[next].name != node.text()) {
      node.fail("name each group once, in the order of \"groups\"" +
                (next < problem.judging.groups.size()
                     ? "; here that is " + quote(problem.judging.groups[next].name)
                     : ""));
    }
    return {.group = next++};
  }
  node.allow_keys("grading",
                  {"parts", "on_reject", "accept_score", "reject_score", "checker_scores",
                   "checker_may_score", "best", "worst", "pass_fail", "custom", "flags"});
  Grading part;
  if (const auto value = node.find("on_reject"))
    part.stops_at_rejection = value->choice("on_reject", {"break", "continue"}) == 0;
  if (const auto value = node.find("accept_score"))
    part.accept_score =
        value->text() == "checker" ? std::nullopt : std::optional(value->number(-1e18, 1e18));
  if (const auto value = node.find("reject_score")) part.reject_score = value->number(-1e18, 1e18);
  if (const auto value = node.find("checker_scores")) part.checker_scores = value->boolean();
  if (const auto value = node.find("checker_may_score")) part.checker_may_score = value->boolean();
  if (const auto value = node.find("best")) part.best = value->number(-1e18, 1e18);
  if (const auto value = node.find("worst")) part.worst = value->number(-1e18, 1e18);
  if (const auto value = node.find("pass_fail")) part.is_pass_fail = value->boolean();
  if (const auto value = node.find("custom")) part.is_custom = value->boolean();
  if (part.is_custom && !problem.judging.grader)
    node.fail("custom grading needs a program; add \"grader\"");
  if (const auto value = node.find("flags")) part.flags = read_words(*value);
  if (const auto flags = node.find("flags"); flags && !part.is_custom)
    with_place(flags->place(), [&] { return read_grader_flags(part.flags); });
  for (const Yaml& inner : node.at("parts").items())
    part.parts.push_back(read_part(inner, problem, next));
  return part;
}

}  // namespace

void read_grading(const Yaml& root, Problem& problem) {
  const auto tree = root.find("grading");
  for (const char* key : {"grader", "objective"}) {
    if (const auto node = root.find(key); node && !tree)
      node->fail(quote(key) + " needs \"grading\"; add that, or remove this");
  }
  if (!tree) return;
  if (problem.judging.partial_credit == PartialCredit::kCaps)
    root.at("partial_credit").fail("\"grading\" has no caps; write fails or passes");
  if (const auto node = root.find("grader")) problem.judging.grader = read_program(*node, problem);
  if (const auto node = root.find("objective"))
    problem.judging.is_minimised = node->choice("objective", {"max", "min"}) == 1;
  std::size_t next = 0;
  std::ignore = tree->entries();
  Grading grading = read_part(*tree, problem, next);
  if (next < problem.judging.groups.size())
    tree->fail(fmt::format("the group {} is missing here; add it",
                           quote(problem.judging.groups[next].name)));
  set_grading(problem.judging, std::move(grading));
}

}  // namespace judge::formats
