#include "server/api/waiting.hpp"

#include "server/api/application.hpp"

namespace judge::server {
namespace {

constexpr Timestamp kLongestWaitMs = 60'000;

}  // namespace

void park_if_waiting(const Call& call) {
  if (call.flag("wait")) call.park();
}

Answer answer_when_ready(const Call& call, const SubmissionRecord& record,
                         const std::function<http::Response(const SubmissionRecord&)>& respond) {
  if (!call.flag("wait")) return respond(record);
  const Timestamp deadline = timestamp_now() + kLongestWaitMs;
  call.app.service.watch(record.job_id.submission, [reply = call.reply, respond,
                                                    deadline](const SubmissionEvent& event) {
    if (event.kind != SubmissionEvent::Kind::kFinished && timestamp_now() < deadline)
      return reply->is_open();
    reply->send(respond(event.record));
    return false;
  });
  return std::nullopt;
}

}  // namespace judge::server
