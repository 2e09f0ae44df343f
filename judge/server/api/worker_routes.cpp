#include "server/api/application.hpp"

namespace judge::server {
namespace {

JobId job_id_for(const Call& call) {
  return {call.operands[0],
          static_cast<unsigned>(whole_number("run", call.operands[1], 0, INT32_MAX))};
}

Answer claim_job(const Call& call) {
  const std::optional<Job> job = call.app.service.claim(job_id_for(call));
  if (!job) throw HttpError(410, "run-is-over", "that run is over or unknown");
  return json_text_response(to_json_text(*job));
}

Answer take_tests(const Call& call) {
  const Json body = json_body(call.request);
  const auto list = body.find("tests");
  if (list == body.end() || !list->is_array()) throw InputError("tests: it must be an array");
  std::vector<std::string> tests;
  for (const Json& test : *list) tests.push_back(compact_json(test));
  call.app.service.report_tests(job_id_for(call), tests);
  return http::Response{204};
}

Answer take_result(const Call& call) {
  return json_response(
      {{"stored", call.app.service.finish(job_id_for(call), job_result_from(call.request.body))}});
}

Answer send_file(const Call& call) {
  const auto path = call.app.blobs.find(call.operands[0]);
  if (!path) throw HttpError(404, "no-such-file", "there is no file with that hash");
  return http::Response{.content_type = "application/octet-stream", .file = *path};
}

}  // namespace

Routes worker_routes() {
  return {
      {"POST", "/v1/jobs/{id}/{run}/claim", Permission::kWorker, claim_job},
      {"POST", "/v1/jobs/{id}/{run}/tests", Permission::kWorker, take_tests, BodyKind::kResult},
      {"PUT", "/v1/jobs/{id}/{run}/result", Permission::kWorker, take_result, BodyKind::kResult},
      {"GET", "/v1/files/{hash}", Permission::kWorker, send_file}};
}

}  // namespace judge::server
