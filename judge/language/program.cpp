#include "language/program.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "language/commands.hpp"
#include "language/hints.hpp"

namespace judge {

void place_file(RunRequest& request, const std::string& name, const std::string& path, Bytes size) {
  request.files[name] = path;
  request.limits.files += size + 64 * kKiB;  // with room for rounding up to pages
}

std::string identity_of(const std::vector<std::string>& words) {
  Hasher hasher;
  for (const std::string& word : words) hasher.add_field(word);
  return hasher.finish_hex();
}

std::string identity_of(const RunLimits& limits) {
  return fmt::format("{} {} {} {} {} {} {}", limits.cpu.count(), limits.wall.count(), limits.memory,
                     limits.stack, limits.output, limits.files, limits.threads);
}

void Program::set_variables(const std::vector<std::string>& variables) {
  for (const std::string& variable : variables) {
    const std::string start = variable.substr(0, variable.find('=')) + '=';
    std::erase_if(environment, [&](const std::string& old) { return old.starts_with(start); });
    environment.push_back(variable);
  }
  identity = sha256_hex(identity + identity_of(variables));
}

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
  for (const auto& [name, size] : work_files)
    place_file(request, name, view.program + "/src/" + name, size);
  return request;
}

Judgement Program::judge(const RunRequest& request, RunResult run, const CheckResult& check) const {
  if (!run.exit.is_clean() || !check.accepted) run.error_tail = with_own_names(run.error_tail);
  Judgement judgement = classify(run, request.limits, language->signs, check);
  const bool has_wrong_output = judgement.verdict == Verdict::kWA && !is_function;
  if (judgement.verdict != Verdict::kRE && !has_wrong_output) return judgement;
  std::string& message = judgement.message;
  const std::string errors = judgement.verdict == Verdict::kRE ? run.error_tail : "";
  const std::string advice = advice_on(judgement.verdict, message + '\n' + errors, hints);
  // On the first line, which every report shows.
  if (!advice.empty())
    message.insert(std::min(message.find('\n'), message.size()), "; hint: " + advice);
  return judgement;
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
