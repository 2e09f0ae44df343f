#pragma once

#include <map>

#include <fmt/core.h>

#include "server/fixture.hpp"
#include "server/storage/record.hpp"

namespace judge::test {

inline constexpr auto kWrongOnSmall = "read n; echo $((n == 3 ? 0 : 2 * n))";

/// A contest on the problems "twice" and "once", with the contestants ann and bob. Tests move its
/// times in place of waiting for them.
class InContest : public Served {
 protected:
  static constexpr int kHour = 3600;

  InContest() {
    server.line.files.write_all(
        "problems/once",
        {{"judge.yaml", "name: Once\ntests: [{input: 7, answer: 7}]"}, {"statement.pdf", "%PDF"}});
    // Neither the Contest API's routes nor Judge0's are in the OpenAPI document.
    server.inspect = [this](const server::http::ClientRequest& request, const Answer& answer) {
      if (request.target.starts_with("/v1/")) contract.check(request, answer);
    };
  }

  /// The times are seconds from the test's start.
  void write_contest(int start, int end, const std::string& rest) const {
    const auto time = [&](int seconds) {
      return server::format_timestamp(1000 * (origin + seconds));
    };
    server.line.files.write(
        "exam.yaml",
        fmt::format("start: {}\nend: {}\nproblems: [problems/twice, problems/once]\n{}\n",
                    time(start), time(end), rest));
  }

  void start_contest(int start, int end, const std::string& rest = "") {
    for (const char* name : {"ann", "bob"}) tokens[name] = server.add_token(name, "submitter");
    tokens["teacher"] = server.add_token("teacher", "admin");
    write_contest(start, end, rest);
    server.start({"--contest", "exam.yaml"});
  }

  /// By a restart, which also shows that nothing is only in memory.
  void move_contest(int start, int end, const std::string& rest = "") {
    server.stop(SIGKILL);
    write_contest(start, end, rest);
    server.start({"--contest", "exam.yaml"});
  }

  /// Waits for the next whole second, which is after all that came so far and before all to come.
  [[nodiscard]] int next_second() const {
    const std::int64_t second = server::timestamp_now() / 1000 + 1;
    EXPECT_TRUE(eventually([&] { return server::timestamp_now() >= 1000 * second; }));
    return static_cast<int>(second - origin);
  }

  TestServer& as(const std::string& name) {
    server.token = tokens.at(name);
    return server;
  }

  /// Returns when it is judged.
  std::string hand_in(const std::string& name, const std::string& script,
                      const std::string& problem = "twice") {
    return server.await(as(name).submit(problem, "a.sh", script)).at("id");
  }

  static Json form_for(const std::string& script) {
    return {{"problem", "twice"}, {"language", "bash"}, {"source", script}};
  }

  /// "NAME RANK SOLVED PENALTY SCORE" for each row.
  Words board_of(const std::string& viewer, const std::string& query = "") {
    const Json board = as(viewer).get("/v1/contest/scoreboard" + query).json();
    Words rows;
    for (const Json& row : board.at("rows")) {
      rows.push_back(fmt::format("{} {} {} {} {}", row["name"].get<std::string>(),
                                 row["rank"].dump(), row["solved"].dump(), row["penalty"].dump(),
                                 row["score"].dump()));
    }
    return rows;
  }

  static std::string refusal(const Answer& answer) {
    return fmt::format("{} {}", answer.status, answer.json().value("code", ""));
  }

  std::map<std::string, std::string> tokens;
  const std::int64_t origin = server::timestamp_now() / 1000;
};

}  // namespace judge::test
