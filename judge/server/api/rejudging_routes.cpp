#include <fmt/core.h>

#include "server/api/application.hpp"
#include "server/api/body_fields.hpp"
#include "server/storage/rejudgings.hpp"

namespace judge::server {
namespace {

constexpr std::int64_t kRejudgingsListed = 50;

struct RejudgingFilter {
  std::string problem;
  std::string owner;
  std::optional<Verdict> verdict;
  bool is_outdated = false;
};

/// Each on its problem's current revision. Those to a problem that is gone are left out.
SubmissionRepository::Requeued rejudge_all(const Call& call, const RejudgingFilter& filter) {
  if (!filter.problem.empty()) std::ignore = call.problem(filter.problem);
  std::vector<SubmissionRecord> chosen;
  for (SubmissionRecord& record : call.app.service.repository().list(
           {.owner = filter.owner, .problem = filter.problem, .limit = SIZE_MAX})) {
    const ProblemRepository::Entry problem = call.app.problems.find(record.problem);
    if (!problem || (filter.verdict && filter.verdict != record.verdict) ||
        (filter.is_outdated && record.revision == problem->revision))
      continue;
    record.revision = problem->revision;
    chosen.push_back(std::move(record));
  }
  std::ranges::reverse(chosen);
  return call.app.service.rejudge(chosen, call.user, filter.problem);
}

Json rejudging_summary(const Rejudging& rejudging) {
  return {{"id", rejudging.id},
          {"created_at", format_timestamp(rejudging.created_at)},
          {"by", rejudging.author},
          {"problem", text_or_null(rejudging.problem)},
          {"total", rejudging.total},
          {"done", rejudging.done},
          {"changed", rejudging.changes.size()}};
}

Json rejudging_view(const Call& call, std::int64_t id) {
  const std::optional<Rejudging> rejudging = find_rejudging(call.app.database, id);
  if (!rejudging)
    throw HttpError(404, "no-such-rejudging",
                    "there is no such rejudging; GET /v1/rejudgings lists them");
  const auto outcome = [](const Rejudging::Outcome& each) {
    return Json{{"verdict", code_of(each.verdict)},
                {"score", report::json_parts::number(each.score)}};
  };
  Json json = rejudging_summary(*rejudging);
  Json& changes = json["changes"] = Json::array();
  for (const Rejudging::Change& change : rejudging->changes) {
    changes.push_back({{"submission", change.submission},
                       {"owner", change.owner},
                       {"problem", change.problem},
                       {"before", outcome(change.before)},
                       {"after", outcome(change.after)}});
  }
  return json;
}

Answer start_rejudging(const Call& call) {
  const BodyFields fields(call.request, {"problem", "owner", "verdict", "outdated"});
  RejudgingFilter filter{fields.text("problem"), fields.text("owner"), std::nullopt,
                         fields.flag("outdated")};
  if (const auto code = fields.find_text("verdict")) {
    filter.verdict = verdict_from_code(*code);
    if (filter.verdict.value_or(Verdict::kSkip) == Verdict::kSkip)
      refuse_field("verdict", "give a verdict's code, such as JE or TLE");
  }
  return json_response(rejudging_view(call, rejudge_all(call, filter).rejudging), 202);
}

Answer rejudge_problem(const Call& call) {
  const SubmissionRepository::Requeued queued = rejudge_all(call, {.problem = call.operands[0]});
  return json_response({{"queued", queued.records.size()}, {"rejudging", queued.rejudging}}, 202);
}

Answer list_rejudgings(const Call& call) {
  Json list = Json::array();
  for (const Rejudging& each : latest_rejudgings(call.app.database, kRejudgingsListed))
    list.push_back(rejudging_summary(each));
  return json_response({{"rejudgings", std::move(list)}});
}

Answer show_rejudging(const Call& call) {
  return json_response(rejudging_view(call, whole_number("id", call.operands[0], 0, INT64_MAX)));
}

}  // namespace

Routes rejudging_routes() {
  return {{"POST", "/v1/problems/{problem}/rejudge", Permission::kAdmin, rejudge_problem},
          {"POST", "/v1/rejudgings", Permission::kAdmin, start_rejudging},
          {"GET", "/v1/rejudgings", Permission::kAdmin, list_rejudgings},
          {"GET", "/v1/rejudgings/{id}", Permission::kAdmin, show_rejudging}};
}

}  // namespace judge::server
