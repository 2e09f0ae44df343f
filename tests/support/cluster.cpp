#include "support/cluster.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "server/storage/data_folder.hpp"

namespace judge::test {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kVictims = 5;
constexpr std::chrono::milliseconds kDownTime{300};
/// So that submitting goes on until the last kill.
constexpr std::size_t kMostAhead = 40;

constexpr auto kStormProblem = R"(limits: {time: 200ms, memory: 32 MiB}
groups:
  - {name: small, points: 40, tests: [{input: 1, answer: 2}, {input: 2, answer: 4}]}
  - {name: large, points: 60, tests: [{input: 30, answer: 60}, {input: 40, answer: 80}]}
)";

struct StormCase {
  const char* on_large;
  const char* expected;
};

const StormCase& case_for(std::size_t index) {
  static constexpr std::array<StormCase, 4> kCommon{
      {{"", "AC 100"}, {"++n;", "WA 40"}, {"return 9;", "RE 40"}, {"?", "CE 0"}}};
  static constexpr std::array<StormCase, 2> kSlow{
      {{"for (;;);", "TLE 40"},
       {"static volatile char a[1 << 26]; for (n = 0; n < sizeof a; n += 512) a[n] = 1;",
        "MLE 40"}}};
  return index % 25 == 24 ? kSlow[index / 25 % kSlow.size()] : kCommon[index % kCommon.size()];
}

/// Each differs, so that each is compiled.
Json storm_submission(std::size_t index) {
  return {{"problem", "twice"},
          {"file_name", fmt::format("{}.c", index)},
          {"source", fmt::format("#include <stdio.h>\nint main() {{ long n; scanf(\"%ld\", &n); "
                                 "if (n > 9) {{ {} }} printf(\"%ld\\n\", 2 * n); }} // {}\n",
                                 case_for(index).on_large, index)}};
}

class StormRun {
 public:
  explicit StormRun(const Storm& storm) : storm_(storm) {
    server_.line.files.write("problems/twice/judge.yaml", kStormProblem);
    server_.token = server_.add_token("site", "submitter");
    const std::string secret = server_.add_token("workers", "worker");
    for (TestWorker& worker : workers_) worker.line.environment["JUDGE_TOKEN"] = secret;
    for (std::size_t victim = 0; victim < kVictims; ++victim) start(victim);
  }

  Storm::Outcome run() {
    const std::size_t kills = storm_.rounds * kVictims;
    {
      const std::jthread client([this](const std::stop_token& stop) { submit_and_watch(stop); });
      for (; outcome_.kills < kills; ++outcome_.kills) {
        await_finished((outcome_.kills + 1) * storm_.submissions / (kills + 2));
        outcome_.kills_with_work_left += finished_ < storm_.submissions ? 1 : 0;
        kill(outcome_.kills % kVictims);
        std::this_thread::sleep_for(kDownTime);
        start(outcome_.kills % kVictims);
      }
      await_finished(storm_.submissions);
    }
    // Whatever is still delivered twice gets its chance to do harm.
    for (TestWorker& worker : workers_) worker.stop(SIGTERM);
    audit();
    return outcome_;
  }

 private:
  void start(std::size_t victim) {
    if (victim == 0) return nats_.start();
    if (victim == 1) return server_.start({"--nats", nats_.url(), "--ack-wait", "2s"});
    workers_.at(victim - 2).start(nats_, {"--server", server_.url(), "-j", "2"});
  }

  void kill(std::size_t victim) {
    if (victim == 0) return nats_.stop(SIGKILL);
    victim == 1 ? server_.stop(SIGKILL) : workers_.at(victim - 2).stop(SIGKILL);
  }

  /// Gives up after a minute without progress; the audit then counts what is lost.
  void await_finished(std::size_t count) {
    for (std::size_t before = finished_; finished_ < count && !is_stuck_; before = finished_)
      is_stuck_ = !eventually([&] { return finished_ > before; });
  }

  void submit_and_watch(const std::stop_token& stop) {
    std::vector<std::string> unfinished;
    while (!stop.stop_requested()) {
      try {
        while (ids_.size() < storm_.submissions && unfinished.size() < kMostAhead) {
          const Answer answer = server_.send({"POST",
                                              "/v1/submissions",
                                              {{"Idempotency-Key", std::to_string(ids_.size())}},
                                              storm_submission(ids_.size()).dump()});
          if (answer.status / 100 != 2) break;
          unfinished.push_back(ids_.emplace_back(answer.json().at("id")));
        }
        for (const std::string& id : Words(unfinished)) {
          const Answer answer = server_.get("/v1/submissions/" + id);
          if (answer.status != 200 || answer.json().at("status") != "finished") continue;
          first_seen_[id] = answer.body;
          std::erase(unfinished, id);
          ++finished_;
        }
      } catch (const server::http::Unreachable&) {
        // It is being restarted. The key makes it safe to send the same again.
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  }

  void audit() {
    outcome_.lost = storm_.submissions;
    for (std::size_t index = 0; index < ids_.size(); ++index) {
      Answer answer;
      while ((answer = server_.get("/v1/submissions/" + ids_[index])).status == 429)
        std::this_thread::sleep_for(kDownTime);
      if (answer.status != 200 || answer.json().at("status") != "finished") continue;
      --outcome_.lost;
      outcome_.changed += first_seen_[ids_[index]] == answer.body ? 0 : 1;
      const Json graded = answer.json().at("result").at("submissions").at(0);
      if (graded.at("path") != fmt::format("{}.c", index) ||
          graded.at("verdict").get<std::string>() + ' ' + graded.at("score").dump() !=
              case_for(index).expected) {
        outcome_.wrong.push_back(fmt::format("{} for {}", graded.dump(), case_for(index).expected));
      }
    }
    server::DataFolder(server_.line.files / "data")
        .database()
        .read("SELECT count(*), sum(starts > 1), (SELECT count(*) FROM results) FROM submissions",
              {}, [&](const server::SqlRow& row) {
                outcome_.stored = row.integer(0);
                outcome_.begun_again = row.integer(1);
                outcome_.results = row.integer(2);
              });
  }

  const Storm& storm_;
  TestNats nats_;
  TestServer server_;
  std::array<TestWorker, kVictims - 2> workers_;
  Storm::Outcome outcome_;
  Words ids_;
  std::map<std::string, std::string> first_seen_;
  std::atomic<std::size_t> finished_ = 0;
  bool is_stuck_ = false;
};

}  // namespace

fs::path TestNats::find() {
  for (const std::string& folder : split(environment_variable("PATH") + ":/usr/sbin", ':')) {
    if (access((folder + "/nats-server").c_str(), X_OK) == 0) return folder + "/nats-server";
  }
  return {};
}

void TestNats::start(const Words& options) {
  line_.program = find();
  Words arguments{"--addr", "127.0.0.1", "--port", port_, "--store_dir", "store"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  daemon_ = std::make_unique<Daemon>(line_, arguments, "Server is ready");
  port_ = std::to_string(daemon_->port_after("client connections on 127.0.0.1:"));
}

void TestNats::stop(int signal) {
  std::exchange(daemon_, nullptr)->stop(signal);
}

void TestNats::erase_store() const {
  fs::remove_all(line_.files / "store");
}

void TestWorker::start(const TestNats& nats, const Words& options) {
  // A worker starts each language's tools to see that they work, and these are slow to start.
  if (!fs::exists(line.files / "config/languages.yaml")) {
    std::string text = "languages:\n";
    for (const char* id : {"java", "kotlin", "javascript", "typescript", "pypy", "rust", "go"})
      text += fmt::format("  {}: {{tools: {{a: {{find: not-installed}}}}}}\n", id);
    line.files.write("config/languages.yaml", text);
  }
  Words arguments{"worker", "--nats", nats.url()};
  arguments.insert(arguments.end(), options.begin(), options.end());
  daemon = std::make_unique<Daemon>(line, arguments, "judging for");
}

Storm::Outcome Storm::run() const {
  return StormRun(*this).run();
}

}  // namespace judge::test
