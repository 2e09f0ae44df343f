#pragma once

#include <atomic>
#include <memory>
#include <string>

#include <nlohmann/json.hpp>

#include "server/http/client.hpp"
#include "support/command_line.hpp"

namespace judge::test {

struct Answer : server::http::Response {
  [[nodiscard]] nlohmann::json json() const;
};

/// A program that runs until it is stopped, and logs to standard error.
class Daemon {
 public:
  /// Returns when its log has the text `ready`. Throws if it ends first.
  Daemon(const CommandLine& line, const Words& arguments, const std::string& ready);

  [[nodiscard]] std::string log() const { return process_.errors_so_far(); }
  [[nodiscard]] const Started& process() const { return process_; }
  /// Throws if it ends first.
  void await_log(const std::string& text) const;
  /// The number that follows that text in its log.
  [[nodiscard]] std::uint16_t port_after(const std::string& text) const;
  /// Sends the signal, and waits for the end.
  Finished stop(int signal);

 private:
  Started process_;
};

/// A real `judge serve` on a free port of loopback. Its problems are in the scratch folder's
/// "problems", and its data in "data".
class TestServer {
 public:
  TestServer();

  /// After stop(), it comes back on the same port.
  void start(const Words& options = {});
  Finished stop(int signal);

  /// Returns the secret.
  [[nodiscard]] std::string add_token(const std::string& name, const std::string& role) const;

  [[nodiscard]] std::string url() const;
  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] const Daemon& daemon() const { return *daemon_; }

  /// On a connection of its own, and with `token` unless that is empty or a header gives another.
  Answer send(server::http::ClientRequest request) const;
  Answer get(const std::string& target) const;
  Answer post(const std::string& target, const nlohmann::json& body) const;

  /// Returns its id.
  std::string submit(const std::string& problem, const std::string& file_name,
                     const std::string& source) const;
  /// The submission, once it is finished.
  nlohmann::json await(const std::string& id) const;

  CommandLine line;
  std::string token;
  std::function<void(const server::http::ClientRequest&, const Answer&)>
      inspect;  // each exchange, if set

 private:
  std::atomic<std::uint16_t> port_ = 0;  // clients on other threads read it during a restart
  std::unique_ptr<Daemon> daemon_;
};

}  // namespace judge::test
