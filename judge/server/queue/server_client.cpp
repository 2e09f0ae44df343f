#include "server/queue/server_client.hpp"

#include <algorithm>
#include <thread>

#include "base/escape.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/job_runner.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::seconds kServerTimeout{30};
constexpr std::chrono::milliseconds kRetryPause{200};
constexpr int kRetriesWhileStopping = 25;

std::string job_path(const JobId& job_id, std::string_view step) {
  return fmt::format("/v1/jobs/{}/{}/{}", percent_encode(job_id.submission), job_id.run, step);
}

[[noreturn]] void refuse_token() {
  throw InputError(
      "the server wants a worker's token; make one there with \"judge token add NAME --role "
      "worker\", and give it to this worker as JUDGE_TOKEN, with --server URL");
}

}  // namespace

ServerClient::ServerClient(std::function<std::string()> locate, std::string token, int stop,
                           const Log& log)
    : locate_(std::move(locate)),
      token_(std::move(token)),
      stop_(stop),
      outage_(log, "the server answers again") {}

void ServerClient::check_token() {
  // No submission has this id, so all that it tries is the token.
  std::ignore = claim({"none", 0});
}

std::optional<Job> ServerClient::claim(const JobId& job_id) {
  const http::Response response = retry(
      [&] {
        return http::ClientRequest{"POST", job_path(job_id, "claim")};
      },
      {200, 410});
  return response.status == 200 ? std::optional(job_from(response.body)) : std::nullopt;
}

Fd ServerClient::fetch_file(const std::string& hash, const fs::path& room) {
  Fd file;
  const http::Response response = retry(
      [&] {
        file = create_file(room, 0600);
        return http::ClientRequest{
            .target = "/v1/files/" + percent_encode(hash),
            .sink = [&](std::string_view chunk) { write_all(file, chunk, "to the cache"); }};
      },
      {200, 404});
  if (response.status == 404) throw JudgeError("the server has lost the file " + hash);
  return file;
}

bool ServerClient::finish(const JobId& job_id, const JobResult& result) {
  const auto make_request = [&] {
    return http::ClientRequest{"PUT", job_path(job_id, "result"), {}, to_json_text(result)};
  };
  return retry(make_request, {200, 400, 413}).status == 200;
}

void ServerClient::report_tests(const JobId& job_id, const std::vector<std::string>& tests) {
  try {
    send({"POST", job_path(job_id, "tests"), {}, "{\"tests\":[" + join(tests, ",") + "]}"});
  } catch (const std::runtime_error&) {
    // The result has every test too.
  }
}

http::Response ServerClient::send(http::ClientRequest request) {
  Connection connection;
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_.empty()) {
      connection = std::move(idle_.back());
      idle_.pop_back();
    }
  }
  if (!connection.client) {
    const http::Url url = http::parse_url(locate_());
    connection = {std::make_unique<http::Client>(url, kServerTimeout),
                  url.target.substr(0, url.target.find_last_not_of('/') + 1)};
  }
  request.target.insert(0, connection.prefix);
  request.headers["Content-Type"] = "application/json";
  if (!token_.empty()) request.headers["Authorization"] = "Bearer " + token_;
  http::Response response = connection.client->send(request);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(connection));
  return response;
}

http::Response ServerClient::retry(const std::function<http::ClientRequest()>& make_request,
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
  throw JobAbandoned();
}

}  // namespace judge::server
