#pragma once

#include <csignal>

#include "base/text.hpp"
#include "server/api_contract.hpp"
#include "support/expect.hpp"
#include "support/raw_socket.hpp"
#include "support/service.hpp"

namespace judge::test {

using Json = nlohmann::json;

/// Twice a number. The hidden data are numbers that no other part of an answer holds.
inline constexpr auto kTwiceProblem = R"(name: Twice
limits: {time: 20s}
groups:
  - {name: samples, sample: true, tests: [{input: 1, answer: 2}]}
  - {name: small, points: 40, tests: [{input: 3, answer: 6}]}
  - {name: large, points: 60, tests: [{input: 1212121212121, answer: 2424242424242}]}
)";
inline constexpr auto kRight = "read n; echo $((2 * n))";
inline constexpr auto kWrongOnLarge = "read n; echo $n >&2; echo $((n < 9 ? 2 * n : n))";
/// On the second test it runs `sleep` until the test ends that.
inline constexpr auto kWaitsOnSmall = "read n; ((n == 3)) && sleep 600; echo $((2 * n))";

/// A server with the problem "twice". Every exchange is held to the OpenAPI document.
class Served : public testing::Test {
 protected:
  Served() {
    server.line.files.write("problems/twice/judge.yaml", kTwiceProblem);
    server.inspect = [this](const server::http::ClientRequest& request, const Answer& answer) {
      contract.check(request, answer);
    };
  }

  std::string submit(const std::string& script) const {
    return server.submit("twice", "a.sh", script);
  }

  /// "VERDICT SCORE".
  [[nodiscard]] std::string outcome_of(const std::string& id) const {
    const Json submission = server.await(id);
    return submission["verdict"].get<std::string>() + ' ' + submission["score"].dump();
  }

  [[nodiscard]] std::string status_of(const std::string& id) const {
    return server.get("/v1/submissions/" + id).json().at("status");
  }

  Answer upload(const std::string& id, const std::string& body) const {
    return server.send({"PUT", "/v1/problems/" + id, {}, body});
  }

  [[nodiscard]] RawSocket follow(const std::string& id) const {
    RawSocket socket(server.port());
    socket.send("GET /v1/submissions/" + id + "/events HTTP/1.0\r\n\r\n");
    return socket;
  }

  /// Lets kWaitsOnSmall go on.
  static void wake(const Daemon& judge) {
    kill(judge.process().await_descendant("sleep"), SIGKILL);
  }

  ApiContract contract;
  TestServer server;
};

/// The name and the data of each.
inline std::vector<std::pair<std::string, Json>> events_in(const std::string& stream) {
  std::vector<std::pair<std::string, Json>> events;
  for (const std::string& line : split(stream, '\n')) {
    if (line.starts_with("event: ")) events.emplace_back(line.substr(7), Json());
    if (line.starts_with("data: ")) events.back().second = Json::parse(line.substr(6));
  }
  return events;
}

inline Words column(const Json& rows, const std::string& key) {
  Words values;
  for (const Json& row : rows) values.push_back(row.at(key));
  return values;
}

}  // namespace judge::test
