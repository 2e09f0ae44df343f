#include <fmt/core.h>

#include "server/fixture.hpp"

namespace judge::test {
namespace {

/// Two cores, and the problem "ones", whose first failure ends it.
class IdleCores : public Served {
 protected:
  IdleCores() {
    std::string yaml = "limits: {time: 60s}\ngroups:\n  - name: all\n    points: 100\n    tests:\n";
    for (int i = 1; i <= 30; ++i) yaml += fmt::format("      - {{input: {}, answer: 1}}\n", i);
    server.line.files.write("problems/ones/judge.yaml", yaml);
    server.start({"-j", "2"});
  }

  [[nodiscard]] std::vector<pid_t> sleepers() const {
    return server.daemon().process().descendants_named("sleep");
  }

  void await_sleepers(std::size_t count) const {
    EXPECT_TRUE(eventually([&] { return sleepers().size() == count; })) << sleepers().size();
  }

  void wake_all() const {
    for (const pid_t sleeper : sleepers()) kill(sleeper, SIGKILL);
  }
};

TEST_F(IdleCores, RunALoneSubmissionsTestsAndItsStoryStaysThatOfOneCore) {
  const std::string id =
      server.submit("ones", "a.sh", "read n; ((n == 2 || n == 4)) && sleep 600; echo $((n != 2))");
  RawSocket events = follow(id);
  await_sleepers(2);  // so the third test has passed
  wake_all();
  EXPECT_EQ(outcome_of(id), "WA 0");
  Words streamed;
  for (const auto& [name, data] : events_in(events.read_until())) {
    if (name == "test") streamed.push_back(data.at("name"));
  }
  EXPECT_THAT(streamed, ElementsAre("all/01", "all/02"));
  Words verdicts{"AC", "WA"};
  verdicts.resize(30, "SKIP");
  EXPECT_EQ(column(server.await(id)["result"]["submissions"][0]["tests"], "verdict"), verdicts);
}

TEST_F(IdleCores, GoBackToTheNextSubmissionAsSoonAsATestEnds) {
  const std::string first = server.submit("ones", "a.sh", "sleep 600; echo 1");
  await_sleepers(2);
  const std::string second = submit(kRight);
  RawSocket events = follow(second);
  events.read_until("\"running\"");
  EXPECT_EQ(sleepers().size(), 2);
  // It is announced just before it asks for a core, so it may miss the first that is free.
  wake_all();
  if (!events.has_answer(10'000)) wake_all();
  EXPECT_EQ(outcome_of(second), "AC 100");
  EXPECT_EQ(status_of(first), "running");
}

TEST_F(IdleCores, IncludeThatOfASubmissionWhoseLastTestRunsElsewhere) {
  // Whichever core gets the last test, the other is free.
  for (int i = 0; i < 2; ++i)
    server.submit("ones", "a.sh", "read n; ((n == 30)) && sleep 600; echo 1");
  await_sleepers(2);
}

TEST_F(IdleCores, AreNotLentToAJobThatWasBegunBefore) {
  const std::string id = server.submit("ones", "a.sh", "sleep 600; echo 1");
  await_sleepers(2);
  server.stop(SIGKILL);
  server.start({"-j", "2"});
  RawSocket events = follow(id);
  for (int test = 1; test <= 5; ++test) {
    const pid_t sleeper = server.daemon().process().await_descendant("sleep");
    EXPECT_THAT(sleepers(), ElementsAre(sleeper));
    kill(sleeper, SIGKILL);
    events.read_until(fmt::format("all/{:02}", test));
  }
}

}  // namespace
}  // namespace judge::test
