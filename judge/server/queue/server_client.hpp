#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/files.hpp"
#include "server/http/client.hpp"
#include "server/queue/job.hpp"
#include "server/queue/log.hpp"

namespace judge::server {

/// A worker's calls to its server. Thread-safe.
///
/// While the server is away they wait for it, since it may only be restarting. A worker that is
/// stopping waits briefly and throws JobAbandoned. A refused token throws InputError.
class ServerClient {
 public:
  /// `locate` gives the server's URL, and is asked again after a failure.
  ServerClient(std::function<std::string()> locate, std::string token, int stop, const Log& log);

  /// Before a job is taken, so that a worker that cannot do any uses up no delivery.
  void check_token();

  [[nodiscard]] bool is_unreachable() const { return !outage_.reason().empty(); }

  /// Nothing if that run is over.
  [[nodiscard]] std::optional<Job> claim(const JobId& job_id);
  [[nodiscard]] Fd fetch_file(const std::string& hash, const fs::path& room);
  /// Returns false if the server will not take it: it is too large, or of a newer version.
  bool finish(const JobId& job_id, const JobResult& result);

  /// Tries once, and never throws: nothing depends on it.
  void report_tests(const JobId& job_id, const std::vector<std::string>& tests);

 private:
  struct Connection {
    std::unique_ptr<http::Client> client;
    std::string prefix;  // of every path, for a server behind a proxy
  };

  http::Response send(http::ClientRequest request);
  http::Response retry(const std::function<http::ClientRequest()>& make_request,
                       std::initializer_list<int> expected);

  std::function<std::string()> locate_;
  std::string token_;
  int stop_;
  Outage outage_;
  std::mutex mutex_;
  std::vector<Connection> idle_;
};

}  // namespace judge::server
