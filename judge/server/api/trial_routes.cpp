// Running a program without submitting it. The API calls a trial a run.

#include <fmt/core.h>

#include "server/api/submission_form.hpp"
#include "server/api/submission_view.hpp"
#include "server/api/waiting.hpp"

namespace judge::server {
namespace {

constexpr Timestamp kTrialWindowMs = 60'000;
constexpr Timestamp kTrialLifeMs = 10 * 60'000;

void require_turn(const Call& call) {
  const std::size_t limit = call.app.settings.run_limit;
  const std::vector<SubmissionRecord> latest = call.app.service.repository().list(
      {.kind = JobKind::kTrial, .owner = call.user.name, .limit = limit});
  // One that waits for a language would bar its owner from trying another.
  const auto is_under_way = [&](const SubmissionRecord& trial) {
    return trial.status != SubmissionStatus::kFinished &&
           call.app.dispatcher.awaited_language(trial.job_id).empty();
  };
  if (std::ranges::any_of(latest, is_under_way))
    throw HttpError(429, "run-in-progress", "your last run has not ended; wait for it");
  if (latest.size() == limit && call.now() - latest.back().created_at < kTrialWindowMs) {
    throw HttpError(429, "too-many-runs",
                    fmt::format("you are over the limit of {} a minute; wait a little",
                                count_of(limit, "run")));
  }
}

Answer start_trial(const Call& call) {
  park_if_waiting(call);
  const NewSubmission trial = read_submission_form(call, JobKind::kTrial);
  SubmissionRepository(call.app.database).remove_trials_before(call.now() - kTrialLifeMs);
  const SubmissionRecord record =
      call.app.service.submit(call.user, trial, [&] { require_turn(call); }).record;
  return answer_when_ready(call, record, [&app = call.app](const SubmissionRecord& latest) {
    return json_response(trial_view(latest, app), 201);
  });
}

Answer show_trial(const Call& call) {
  const std::optional<SubmissionRecord> record =
      call.app.service.repository().find(call.operands[0]);
  if (!record || record->kind != JobKind::kTrial || !record->is_visible_to(call.user) ||
      call.hides_problem(record->problem)) {
    throw HttpError(
        404, "no-such-run",
        fmt::format("you have no run {}; each is kept for ten minutes", quote(call.operands[0])));
  }
  park_if_waiting(call);
  return answer_when_ready(call, *record, [&app = call.app](const SubmissionRecord& latest) {
    return json_response(trial_view(latest, app));
  });
}

}  // namespace

Routes trial_routes() {
  return {{"POST", "/v1/runs", Permission::kSubmitter, start_trial},
          {"GET", "/v1/runs/{id}", Permission::kSubmitter, show_trial}};
}

}  // namespace judge::server
