#include "server/api/event_stream.hpp"

#include <set>

#include <fmt/core.h>

namespace judge::server {
namespace {

std::string event_text(std::string_view name, const Json& data) {
  return fmt::format("event: {}\ndata: {}\n\n", name, compact_json(data));
}

class EventStream {
 public:
  EventStream(std::shared_ptr<http::Reply> reply, const Application& app, Visibility visibility)
      : reply_(std::move(reply)), app_(&app), visibility_(visibility) {}

  bool operator()(const SubmissionEvent& event) {
    switch (event.kind) {
      case SubmissionEvent::Kind::kQueued:
      case SubmissionEvent::Kind::kRunning:
        reply_->write(status_text(event.record));
        break;
      case SubmissionEvent::Kind::kTest:
        // Even how many there are tells how the hidden ones went.
        if (visibility_ != Visibility::kWithheld)
          reply_->write(test_text(test_view(Json::parse(event.test), visibility_)));
        break;
      case SubmissionEvent::Kind::kTick:
        reply_->write(tick_text(event.record));
        break;
      case SubmissionEvent::Kind::kFinished:
        reply_->write(ending_text(event.record));
        reply_->end();
    }
    return reply_->is_open();
  }

 private:
  std::string status_text(const SubmissionRecord& record) {
    has_begun_ = true;
    told_.clear();
    const Json summary = summary_view(record, *app_, visibility_);
    awaited_language_ = summary.value("waits_for", "");
    return event_text("status", summary);
  }

  std::string tick_text(const SubmissionRecord& record) {
    const bool has_news = record.status == SubmissionStatus::kQueued &&
                          app_->dispatcher.awaited_language(record.job_id) != awaited_language_;
    return has_news ? status_text(record) : ": still here\n\n";
  }

  /// Each test is told once, although a worker that was given up on may still report.
  std::string test_text(const Json& test) {
    const bool is_new = test.at("verdict") != "SKIP" && told_.insert(test.at("name")).second;
    return is_new ? event_text("test", test) : "";
  }

  /// A worker leaves its last tests to the result.
  std::string ending_text(const SubmissionRecord& record) {
    const Json submission = submission_view(record, *app_, visibility_);
    std::string text = has_begun_ ? "" : status_text(record);
    for (const auto& test : submission.at("result").at("submissions").at(0).at("tests"))
      text += test_text(test);
    return text + fmt::format("id: {}\n", result_event_id(record)) +
           event_text("result", submission);
  }

  std::shared_ptr<http::Reply> reply_;
  const Application* app_;
  Visibility visibility_;
  bool has_begun_ = false;
  std::string awaited_language_;
  std::set<std::string> told_;
};

}  // namespace

std::string result_event_id(const SubmissionRecord& record) {
  return fmt::format("result-{}", record.job_id.run);
}

SubmissionWatcher stream_events(const std::shared_ptr<http::Reply>& reply, const Application& app,
                                Visibility visibility) {
  // Without that header, nginx would hold the events back.
  reply->begin({.content_type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}});
  return EventStream(reply, app, visibility);
}

}  // namespace judge::server
