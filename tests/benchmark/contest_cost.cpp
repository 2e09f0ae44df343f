// A contest: 300 contestants with open pages send ten submissions each, faster than two workers can
// judge them, while the server and a worker are killed and started again. An argument gives another
// number of contestants.

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <map>
#include <random>
#include <set>
#include <thread>

#include <fmt/core.h>

#include "base/text.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/record.hpp"
#include "support/cluster.hpp"
#include "support/raw_socket.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t kSubmissionsEach = 10;
constexpr std::size_t kProblems = 8;
constexpr double kSubmissionsPerSecond = 40;
constexpr double kShortestSending = 8;
constexpr double kClockPoll = 5;  // seconds, as on the page
constexpr double kScoreboardPoll = 10;
constexpr std::chrono::seconds kLongestStall{60};
constexpr server::Timestamp kHourMs = 3'600'000;

struct Program {
  const char* fault;
  const char* verdict;
};

constexpr std::array<Program, 5> kPrograms{
    {{"", "AC"}, {"", "AC"}, {"++n;", "WA"}, {"return 9;", "RE"}, {"?", "CE"}}};

struct Timing {
  std::string route;
  Clock::time_point start;
  Clock::time_point end;
};

/// One contestant's browser, with the scoreboard in view.
class Page {
 public:
  Page(const TestServer& server, std::string token, std::size_t number)
      : port_(server.port()),
        client_(server::http::parse_url(server.url()), std::chrono::seconds(30)),
        token_(std::move(token)),
        number_(number),
        random_(number) {}

  void run(const std::stop_token& stop, Clock::time_point start, double sending) {
    const auto any_up_to = [&](double most) {
      return std::uniform_real_distribution(0.0, most)(random_);
    };
    std::vector<double> due(kSubmissionsEach);
    std::ranges::generate(due, [&] { return any_up_to(sending); });
    std::ranges::sort(due);
    double next_clock = any_up_to(kClockPoll);
    double next_board = any_up_to(kScoreboardPoll);
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(250))) {
      const double now = Seconds(Clock::now() - start).count();
      if (now >= next_clock && get("/v1/contest", "clock")) next_clock = now + kClockPoll;
      if (now >= next_board && get("/v1/contest/scoreboard", "scoreboard"))
        next_board = now + kScoreboardPoll;
      if (sent.size() < kSubmissionsEach && now >= due[sent.size()]) submit();
    }
  }

  std::vector<std::pair<std::string, std::string>>
      sent;  // each id, and the verdict that it must get
  std::vector<Timing> timings;
  std::size_t unanswered = 0;
  std::size_t refused = 0;

 private:
  std::optional<std::string> send(server::http::ClientRequest request, const char* route) {
    request.headers["Authorization"] = "Bearer " + token_;
    const Clock::time_point start = Clock::now();
    try {
      server::http::Response response = client_.send(request);
      timings.push_back({route, start, Clock::now()});
      if (response.status / 100 == 2) return std::move(response.body);
      ++refused;
    } catch (const server::http::Unreachable&) {
      ++unanswered;
    }
    return std::nullopt;
  }

  bool get(const std::string& target, const char* route) {
    return send({.target = target}, route).has_value();
  }

  /// One that gets no answer is sent again, with the same key.
  void submit() {
    std::mt19937 choice(number_ * kSubmissionsEach + sent.size());
    const std::string problem = fmt::format("p{}", choice() % kProblems);
    const Program& program = kPrograms.at(choice() % kPrograms.size());
    const std::string source = fmt::format(
        "#include <stdio.h>\nint main() {{ long n; scanf(\"%ld\", &n); if (n > 9) {{ {} }} "
        "printf(\"%ld\\n\", 2 * n); }} // {} {}\n",
        program.fault, number_, sent.size());
    get("/v1/problems/" + problem, "problem");
    const auto answer =
        send({"POST",
              "/v1/submissions",
              {{"Idempotency-Key", std::to_string(sent.size())}},
              Json{{"problem", problem}, {"language", "c"}, {"source", source}}.dump()},
             "submit");
    if (!answer) return;
    sent.emplace_back(Json::parse(*answer).at("id"), program.verdict);
    get("/v1/submissions?problem=" + problem, "own submissions");
    try {
      events_.emplace(port_).send(
          fmt::format("GET /v1/submissions/{}/events HTTP/1.0\r\nAuthorization: Bearer {}\r\n\r\n",
                      sent.back().first, token_));
    } catch (const JudgeError&) {
      ++unanswered;
    }
  }

  std::uint16_t port_;
  server::http::Client client_;
  std::string token_;
  std::size_t number_;
  std::mt19937 random_;
  std::optional<RawSocket> events_;  // of the latest submission
};

/// "RANK SOLVED MINUTES", by name.
using Board = std::map<std::string, std::string>;

/// By the ICPC's rules, from nothing but the list of submissions. It shares no code with the
/// server.
Board compute_board(const Words& teams, std::vector<Json> submissions, server::Timestamp start,
                    const std::string& frozen_from) {
  std::ranges::stable_sort(submissions, {},
                           [](const Json& each) { return each["created_at"].get<std::string>(); });
  std::map<std::string, std::array<long, 3>>
      totals;  // less is better: -solved, minutes, the last minute
  for (const std::string& team : teams) totals[team] = {};
  std::map<std::pair<std::string, std::string>, long> rejections;  // -1 once it is solved
  for (const Json& each : submissions) {
    const std::string time = each["created_at"];
    long& rejected = rejections[{each["owner"], each["problem"]}];
    if (time >= frozen_from || rejected < 0 || each["verdict"] == "CE") continue;
    if (each["verdict"] != "AC") {
      ++rejected;
      continue;
    }
    long minute = 0;
    while (server::format_timestamp(start + 60'000 * (minute + 1)) <= time) ++minute;
    std::array<long, 3>& total = totals.at(each["owner"]);
    total = {total[0] - 1, total[1] + minute + 20 * std::exchange(rejected, -1), minute};
  }
  Board board;
  for (const auto& own : totals) {
    const auto better =
        std::ranges::count_if(totals, [&](const auto& other) { return other.second < own.second; });
    board[own.first] = fmt::format("{} {} {}", better + 1, -own.second[0], own.second[1]);
  }
  return board;
}

void print_latency(const std::string& label, std::vector<double> times) {
  if (times.empty()) return;
  std::ranges::sort(times);
  fmt::print("  {:<28}{:>8}{:>10.1f}{:>10.1f}{:>10.1f}\n", label, times.size(),
             times[times.size() / 2], times[times.size() * 99 / 100], times.back());
}

class ContestRun {
 public:
  explicit ContestRun(std::size_t contestants)
      : total_(contestants * kSubmissionsEach),
        sending_(std::max(kShortestSending, static_cast<double>(total_) / kSubmissionsPerSecond)) {
    Words command{"token", "add", "--data", "data", "--json"};
    for (std::size_t i = 0; i < contestants; ++i)
      command.push_back(teams_.emplace_back(fmt::format("team{}", i)));
    tokens_ = server_.line.run(command).each("/tokens", "token");
    server_.token = server_.add_token("teacher", "admin");
    const std::string secret = server_.add_token("workers", "worker");
    for (TestWorker& worker : workers_) worker.line.environment["JUDGE_TOKEN"] = secret;
    write_contest();
    nats_.start();
    start_server();
    for (TestWorker& worker : workers_) start_worker(worker);
    pages_.reserve(contestants);
    for (std::size_t i = 0; i < contestants; ++i) pages_.emplace_back(server_, tokens_[i], i);
  }

  /// Returns whether all was right.
  bool run() {
    const Clock::time_point start = Clock::now();
    {
      std::vector<std::jthread> browsers;
      browsers.reserve(pages_.size());
      for (Page& page : pages_)
        browsers.emplace_back(
            [&, start](const std::stop_token& stop) { page.run(stop, start, sending_); });
      std::this_thread::sleep_for(Seconds(sending_ / 3));
      note_kill("a worker");
      workers_[0].stop(SIGKILL);
      start_worker(workers_[0]);
      std::this_thread::sleep_until(start + Seconds(sending_ * 2 / 3));
      note_kill("the server");
      down_ = {"", Clock::now()};
      server_.stop(SIGKILL);
      start_server();
      down_.end = Clock::now();
      await_results();
      for (std::jthread& browser : browsers) browser.request_stop();
    }
    fmt::print("{} contestants sent {} submissions in {:.0f} s; all were judged after {:.0f} s\n",
               pages_.size(), total_, sending_, Seconds(Clock::now() - start).count());
    for (TestWorker& worker : workers_) worker.stop(SIGTERM);
    const std::vector<Json> submissions = all_submissions();
    const bool are_all_there = audit_submissions(submissions);
    const bool are_ranked = audit_boards(submissions);
    return report_latency() && are_all_there && are_ranked;
  }

 private:
  /// It has run for an hour, and freezes while the submissions come.
  void write_contest() {
    const server::Timestamp now = server::timestamp_now() / 1000 * 1000;
    start_ = now - kHourMs;
    freeze_ = now + 1000 * static_cast<server::Timestamp>(sending_ * 3 / 4);
    Words problems;
    for (std::size_t i = 0; i < kProblems; ++i) {
      server_.line.files.write(
          problems.emplace_back(fmt::format("problems/p{}", i)) + "/judge.yaml",
          "tests: [{input: 1, answer: 2}, {input: 2, answer: 4}, {input: 30, answer: 60}, {input: "
          "40, answer: 80}]");
    }
    server_.line.files.write(
        "contest.yaml",
        fmt::format("start: {}\nend: {}\nfreeze: 1h\nscoring: icpc\nproblems: [{}]\n",
                    server::format_timestamp(start_), server::format_timestamp(freeze_ + kHourMs),
                    join(problems, ", ")));
  }

  void start_server() {
    server_.start({"--contest", "contest.yaml", "--nats", nats_.url(), "--ack-wait", "5s"});
  }

  void start_worker(TestWorker& worker) const {
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency() / 2);
    worker.start(nats_, {"--server", server_.url(), "-j", std::to_string(cores)});
  }

  void note_kill(const char* victim) const {
    const Json health = server_.get("/health").json();
    fmt::print("killing {}, with {} queued and {} being judged\n", victim, health["queued"].dump(),
               health["running"].dump());
  }

  [[nodiscard]] std::size_t count_rows(const std::string& table) const {
    std::size_t count = 0;
    server::SqlConnection(server::DataFolder::database_in(server_.line.files / "data"))
        .run("SELECT count(*) FROM " + table, {},
             [&](const server::SqlRow& row) { count = row.integer(0); });
    return count;
  }

  /// Gives up after a while without progress; the audit then counts what is lost.
  void await_results() const {
    Clock::time_point last_progress = Clock::now();
    for (std::size_t results = 0;
         results < total_ && Clock::now() - last_progress < kLongestStall;) {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      const std::size_t now = count_rows("results");
      if (std::exchange(results, now) < now) last_progress = Clock::now();
    }
  }

  /// The oldest first.
  [[nodiscard]] std::vector<Json> all_submissions() const {
    std::vector<Json> all;
    for (std::string cursor; true;) {
      const Json page = server_.get("/v1/submissions?limit=500" + cursor).json();
      all.insert(all.end(), page["submissions"].begin(), page["submissions"].end());
      if (page["next"].is_null()) return {all.rbegin(), all.rend()};
      cursor = "&cursor=" + page["next"].get<std::string>();
    }
  }

  [[nodiscard]] bool audit_submissions(const std::vector<Json>& submissions) const {
    std::map<std::string, Json> verdicts;
    for (const Json& each : submissions) verdicts[each["id"]] = each["verdict"];
    std::set<std::string> judged;
    std::size_t wrong = 0;
    for (const Page& page : pages_) {
      for (const auto& [id, verdict] : page.sent) {
        if (verdicts[id].is_null()) continue;
        judged.insert(id);
        if (verdicts[id] != verdict) ++wrong;
      }
    }
    const std::size_t results = count_rows("results");
    const std::size_t doubled = std::max({submissions.size(), results, total_}) - total_;
    fmt::print("stored {}, results {}, begun again {}\nlost {}, doubled {}, wrong verdicts {}\n",
               submissions.size(), results, count_rows("submissions WHERE starts > 1"),
               total_ - judged.size(), doubled, wrong);
    return judged.size() == total_ && doubled + wrong == 0;
  }

  [[nodiscard]] bool audit_board(const char* label, const std::string& token,
                                 const Board& expected) const {
    const auto rows_at = [&](const char* target) {
      return server_.send({.target = target, .headers = {{"Authorization", "Bearer " + token}}})
          .json()
          .at("rows");
    };
    Board of_page;
    for (const Json& row : rows_at("/v1/contest/scoreboard"))
      of_page[row["team"]] =
          join({row["rank"].dump(), row["solved"].dump(), row["penalty"].dump()}, " ");
    Board of_api;
    for (const Json& row : rows_at("/api/contests/contest/scoreboard"))
      of_api[row["team_id"]] = join({row["rank"].dump(), row["score"]["num_solved"].dump(),
                                     row["score"]["total_time"].dump()},
                                    " ");
    const bool is_equal = of_page == expected && of_api == expected;
    fmt::print("the {} scoreboard {} the one computed from the results\n", label,
               is_equal ? "equals" : "DIFFERS from");
    return is_equal;
  }

  [[nodiscard]] bool audit_boards(const std::vector<Json>& submissions) const {
    const bool is_live_right =
        audit_board("live", server_.token, compute_board(teams_, submissions, start_, "9999"));
    return audit_board(
               "frozen", tokens_[0],
               compute_board(teams_, submissions, start_, server::format_timestamp(freeze_))) &&
           is_live_right;
  }

  /// Returns whether none was refused.
  [[nodiscard]] bool report_latency() const {
    std::map<std::string, std::vector<double>> by_route;
    std::vector<double> while_up;
    std::vector<double> all;
    std::size_t unanswered = 0;
    std::size_t refused = 0;
    for (const Page& page : pages_) {
      unanswered += page.unanswered;
      refused += page.refused;
      for (const Timing& timing : page.timings) {
        all.push_back(1000 * Seconds(timing.end - timing.start).count());
        if (timing.start < down_.end && timing.end > down_.start) continue;
        while_up.push_back(all.back());
        by_route[timing.route].push_back(all.back());
      }
    }
    fmt::print("the server was down for {:.1f} s; {} requests got no answer, and {} were refused\n",
               Seconds(down_.end - down_.start).count(), unanswered, refused);
    fmt::print("  {:<28}{:>8}{:>10}{:>10}{:>10}\n", "the pages' requests, in ms", "count", "median",
               "p99", "most");
    for (const auto& [route, times] : by_route) print_latency(route, times);
    print_latency("all, while the server was up", while_up);
    print_latency("all that were answered", all);
    return refused == 0;
  }

  std::size_t total_;
  double sending_;  // seconds
  server::Timestamp start_ = 0;
  server::Timestamp freeze_ = 0;
  TestNats nats_;
  TestServer server_;
  std::array<TestWorker, 2> workers_;
  Words teams_;
  Words tokens_;
  std::vector<Page> pages_;
  Timing down_;
};

}  // namespace
}  // namespace judge::test

int main(int count, char** words) {
  try {
    return judge::test::ContestRun(count > 1 ? std::stoul(words[1]) : 300).run() ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
