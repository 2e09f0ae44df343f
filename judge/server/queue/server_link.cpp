#include "server/queue/server_link.hpp"

#include <algorithm>
#include <thread>

#include "base/escape.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/engine.hpp"

namespace judge {
namespace {

constexpr std::chrono::seconds kServerPatience{30};
constexpr std::chrono::milliseconds kRetryPause{200};
constexpr int kRetriesWhileStopping = 25;

std::string job_path(const Ticket& ticket, std::string_view step) {
  return fmt::format("/v1/jobs/{}/{}/{}", percent_encode(ticket.id), ticket.run, step);
}

[[noreturn]] void refuse_token() {
  throw InputError(
      "the server wants a worker's token; make one there with \"judge token add NAME --role "
      "worker\", and give it to this worker as JUDGE_TOKEN, with --server URL");
}

}  // namespace

ServerLink::ServerLink(std::function<std::string()> locate, std::string token, int stop,
                       const Log& log)
    : locate_(std::move(locate)),
      token_(std::move(token)),
      stop_(stop),
      outage_(log, "the server answers again") {}

void ServerLink::introduce() {
  // No submission has this id, so all that it tries is the token.
  std::ignore = claim({"none", 0});
}

std::optional<Job> ServerLink::claim(const Ticket& ticket) {
  const http::Response response = insist(
      [&] {
        return http::Outgoing{"POST", job_path(ticket, "claim")};
      },
      {200, 410});
  return response.status == 200 ? std::optional(job_from(response.body)) : std::nullopt;
}

Fd ServerLink::fetch_file(const std::string& hash, const fs::path& room) {
  Fd file;
  const http::Response response = insist(
      [&] {
        file = create_file(room, 0600);
        return http::Outgoing{
            .target = "/v1/files/" + percent_encode(hash),
            .sink = [&](std::string_view chunk) { write_all(file, chunk, "to the cache"); }};
      },
      {200, 404});
  if (response.status == 404) throw JudgeError("the server has lost the file " + hash);
  return file;
}

bool ServerLink::finish(const Ticket& ticket, const JobResult& result) {
  const auto make_request = [&] {
    return http::Outgoing{"PUT", job_path(ticket, "result"), {}, to_json_text(result)};
  };
  return insist(make_request, {200, 400, 413}).status == 200;
}

void ServerLink::report_tests(const Ticket& ticket, const std::vector<std::string>& tests) {
  try {
    send({"POST", job_path(ticket, "tests"), {}, "{\"tests\":[" + join(tests, ",") + "]}"});
  } catch (const std::runtime_error&) {
    // The result has every test too.
  }
}

http::Response ServerLink::send(http::Outgoing request) {
  Line line;
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      line = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  if (!line.client) {
    const http::Url url = http::parse_url(locate_());
    line = {std::make_unique<http::Client>(url, kServerPatience),
            url.target.substr(0, url.target.find_last_not_of('/') + 1)};
  }
  request.target.insert(0, line.prefix);
  request.headers["Content-Type"] = "application/json";
  if (!token_.empty()) request.headers["Authorization"] = "Bearer " + token_;
  http::Response response = line.client->send(request);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(line));
  return response;
}

http::Response ServerLink::insist(const std::function<http::Outgoing()>& make_request,
                                  std::initializer_list<int> expected) {
  for (int retries = 0; retries < kRetriesWhileStopping;
       retries += wait_readable(stop_, 0) ? 1 : 0) {
    try {
      http::Response response = send(make_request());
      if (response.status == 401 || response.status == 403) refuse_token();
      if (std::ranges::count(expected, response.status) > 0) {
        outage_.end();
        return response;
      }
      outage_.begin(fmt::format("the server answers {}: {}", response.status,
                                abbreviate(trim(response.body), 200)));
    } catch (const http::Unreachable& error) {
      outage_.begin(error.what());
    }
    std::this_thread::sleep_for(kRetryPause);
  }
  throw Abandoned();
}

}  // namespace judge
