#include "server/queue/fair_queue.hpp"

#include "support/property.hpp"

namespace judge::test {
namespace {

using server::FairQueue;
using server::JobId;

/// Their ids, as one core would judge them.
std::string drain(FairQueue& queue, const server::LanguageSet& offered = {"c"}) {
  std::string order;
  while (const std::optional<JobId> job = queue.take(offered)) {
    order += job->submission + ' ';
    queue.remove(*job);
  }
  return order;
}

std::string take_one(FairQueue& queue) {
  return queue.take({"c"}).value_or(JobId()).submission;
}

/// The first letter of each is its owner.
void add_all(FairQueue& queue, std::initializer_list<std::string> ids, bool is_rejudging = false) {
  for (const std::string& id : ids) queue.add({id}, id.substr(0, 1), {"c"}, is_rejudging);
}

TEST(FairQueue, OwnersTakeTurnsAndRejudgingComesLast) {
  FairQueue queue;
  add_all(queue, {"b0", "c0"}, true);
  add_all(queue, {"a1", "a2", "a3", "b1", "b2", "c1"});
  EXPECT_EQ(drain(queue), "a1 b1 c1 a2 b2 a3 b0 c0 ");
}

TEST(FairQueue, OneWithSlowJobsDoesNotTakeEveryCore) {
  FairQueue queue;
  add_all(queue, {"a1", "a2", "b1", "b2"});
  EXPECT_EQ(take_one(queue), "a1");
  EXPECT_EQ(take_one(queue), "b1");
  queue.remove({"b1"});
  EXPECT_EQ(take_one(queue), "b2");
}

TEST(FairQueue, AJobWithoutItsLanguagesHoldsUpNoOther) {
  FairQueue queue;
  queue.add({"a1"}, "a", {"c", "go"});
  add_all(queue, {"a2"});
  EXPECT_EQ(drain(queue), "a2 ");
  EXPECT_EQ(drain(queue, {"go"}), "");
  EXPECT_EQ(queue.demand().at({"c", "go"}), 1);
  EXPECT_EQ(drain(queue, {"c", "go", "rust"}), "a1 ");
  EXPECT_TRUE(queue.demand().empty());
}

TEST(FairQueue, AJobThatIsGivenBackKeepsItsPlaceAndOneThatIsOverGoes) {
  FairQueue queue;
  add_all(queue, {"a1", "a2", "a3", "a1"});
  EXPECT_EQ(take_one(queue), "a1");
  queue.give_back({"a1"});
  queue.remove({"a2"});
  queue.give_back({"a2"});
  EXPECT_EQ(drain(queue), "a1 a3 ");
}

TEST(FairQueue, NobodyIsServedTwiceWhileAnotherWaitsAndEachJobComesOnce) {
  check_property([] {
    FairQueue queue;
    std::map<char, std::size_t> added;
    std::map<char, std::size_t> served;
    std::map<char, std::string> served_while_waiting;
    for (const char step : any_text_of("aaabcd....") + std::string(100, '.')) {
      if (step != '.') {
        add_all(queue, {step + std::to_string(added[step]++)});
        continue;
      }
      const std::string id = take_one(queue);
      if (id.empty()) continue;
      queue.remove({id});
      RC_ASSERT(id.substr(1) == std::to_string(served[id[0]]++));
      for (const auto& each : added) {
        if (served[each.first] == each.second) continue;
        std::string& others = served_while_waiting[each.first];
        RC_ASSERT(each.first == id[0] || others.find(id[0]) == std::string::npos);
        others += id[0];
      }
      served_while_waiting.erase(id[0]);
    }
    RC_ASSERT(served == added);
  });
}

}  // namespace
}  // namespace judge::test
