#include "doctor/doctor.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

ExitCode run_doctor(const Arguments& arguments) {
  const Destinations destinations(arguments);
  const language::Languages languages(config_folder());
  const bool are_named = !arguments.operands.empty();
  std::vector<const language::Language*> wanted;
  for (const std::string& id : are_named ? arguments.operands : languages.ids())
    wanted.push_back(&languages.by_id(id));

  report::ProgressLine progress;
  const Health health =
      doctor::diagnose(languages, wanted, context_options(arguments, {}, progress), !are_named);
  progress.clear();
  destinations.deliver(report::json_fields(health), report::format_health(health));

  const auto any_is = [](const std::vector<HealthCheck>& checks, HealthCheck::Status status) {
    return std::ranges::count(checks, status, &HealthCheck::status) > 0;
  };
  if (health.isolation.empty() || any_is(health.host, HealthCheck::Status::kBroken))
    return kJudgeError;
  return any_is(health.languages, HealthCheck::Status::kBroken) ||
                 (are_named && any_is(health.languages, HealthCheck::Status::kMissing))
             ? kFault
             : kSuccess;
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "[LANGUAGE...]",
          0,
          SIZE_MAX,
          "Try the sandbox, each language and the tools for statements, and say how to fix what is "
          "missing",
          "  judge doctor\n"
          "  judge doctor cpp python\n",
          with_common_options({}),
          run_doctor};
}

}  // namespace judge::cli
