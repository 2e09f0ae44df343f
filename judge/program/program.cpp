#include "program/program.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace judge {
namespace {

/// Fills in {stack_kib}, {memory_mib} and {memory_mib+N}.
std::string fill_limits(const std::string& word, const Limits& limits) {
  if (word.find('{') == std::string::npos) return word;
  // The JVM refuses a stack outside this range.
  const Bytes stack = std::clamp(limits.stack.value_or(limits.memory), kMiB, kGiB);
  std::string text = replace_all(word, "{stack_kib}", std::to_string(stack / kKiB));
  constexpr std::string_view kMemory = "{memory_mib";
  const std::size_t start = text.find(kMemory);
  const std::size_t end = text.find('}', start);
  if (end == std::string::npos) return text;
  Bytes extra = 0;
  std::from_chars(&text[std::min(start + kMemory.size() + 1, end)], &text[end], extra);
  const Bytes mebibytes = (limits.memory + kMiB - 1) / kMiB + extra;
  return text.replace(start, end + 1 - start, std::to_string(mebibytes));
}

}  // namespace

RunRequest Program::request(const Limits& limits, const std::vector<std::string>& arguments) const {
  RunRequest request{.view = view,
                     .limits = run_limits(limits, language->allowance),
                     .may_fork = language->may_fork,
                     .streams = is_function ? Streams::kResult : Streams::kSeparate};
  for (const std::string& word : command) request.command.push_back(fill_limits(word, limits));
  request.command.insert(request.command.end(), arguments.begin(), arguments.end());
  for (const std::string& variable : environment) {
    request.environment.push_back(fill_limits(variable, limits));
  }
  return request;
}

Judgement Program::judge(const RunRequest& request, RunResult run, const CheckResult& check) const {
  if (!run.exit.is_clean() || !check.accepted) run.error_tail = with_own_names(run.error_tail);
  return classify(run, request.limits, language->signs, check);
}

Judgement Program::judge_unchecked(const RunRequest& request, const RunResult& run) const {
  const Judgement if_wrong = judge(request, run, {.accepted = false});
  return if_wrong.verdict == Verdict::kWA ? Judgement() : if_wrong;
}

std::string Program::with_own_names(std::string_view message) const {
  const std::string relative = substitute(
      message, {{std::string(kProgramFolder) + "/src/", ""}, {view.program + "/src/", ""}});
  return replace_all(replace_all(relative, "./" + file_name, file_name), file_name, shown_name);
}

}  // namespace judge
