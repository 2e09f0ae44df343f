#include "report/json_parts.hpp"
#include "server/api/application.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

JobId job_id_for(const Call& call) {
  return {call.operands[0],
          static_cast<unsigned>(whole_number("run", call.operands[1], 0, INT32_MAX))};
}

std::optional<http::Response> claim_job(const Application& app, const Call& call) {
  const auto claim = app.service.claim(job_id_for(call));
  if (!claim) throw HttpError(410, "run-is-over", "that run is over or unknown");
  return json_text_response(to_json_text(claim->job));
}

std::optional<http::Response> take_tests(const Application& app, const Call& call) {
  const report::json_parts::Json body = json_body(call.request);
  const auto list = body.find("tests");
  if (list == body.end() || !list->is_array()) throw InputError("tests: it must be an array");
  std::vector<std::string> tests;
  for (const report::json_parts::Json& test : *list) tests.push_back(compact_json(test));
  app.service.report_tests(job_id_for(call), tests);
  return http::Response{204};
}

std::optional<http::Response> take_result(const Application& app, const Call& call) {
  return json_response(
      {{"stored", app.service.finish(job_id_for(call), job_result_from(call.request.body))}});
}

std::optional<http::Response> send_file(const Application& app, const Call& call) {
  const auto path = app.blobs.find(call.operands[0]);
  if (!path) throw HttpError(404, "no-such-file", "there is no file with that hash");
  return http::Response{.content_type = "application/octet-stream", .file = *path};
}

}  // namespace

void add_worker_routes(Routes& routes, const Application& app) {
  const RouteAdder add{routes, app};
  add("POST", "/v1/jobs/{id}/{run}/claim", Permission::kWorker, claim_job);
  add("POST", "/v1/jobs/{id}/{run}/tests", Permission::kWorker, take_tests, BodyKind::kResult);
  add("PUT", "/v1/jobs/{id}/{run}/result", Permission::kWorker, take_result, BodyKind::kResult);
  add("GET", "/v1/files/{hash}", Permission::kWorker, send_file);
}

}  // namespace judge::server
