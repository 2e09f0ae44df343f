#include "program/program.hpp"

#include "base/text.hpp"
#include "program/commands.hpp"

namespace judge {

void place_file(RunRequest& request, const std::string& name, const std::string& path, Bytes size) {
  request.files[name] = path;
  request.limits.files += size + 64 * kKiB;  // with room for rounding up to pages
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
