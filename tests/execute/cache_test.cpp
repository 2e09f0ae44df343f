#include "base/serialise.hpp"
#include "execute/caching_executor.hpp"
#include "support/expect.hpp"
#include "support/fake_executor.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using Change = std::function<void()>;

/// Adds a change for each field of `value`, however deep, so that a new field is tried too.
template <typename Value>
void list_changes(Value& value, std::vector<Change>& changes) {
  if constexpr (std::is_same_v<Value, execute::ProgramId>) {
    list_changes(value.digest, changes);
  } else if constexpr (std::is_same_v<Value, execute::Data>) {
    changes.emplace_back([&] { value = execute::Data(value.read() + 'x'); });
  } else if constexpr (std::is_same_v<Value, std::string>) {
    changes.emplace_back([&] { value += 'x'; });
  } else if constexpr (std::is_same_v<Value, bool> || std::is_enum_v<Value>) {
    changes.emplace_back([&] { value = static_cast<Value>(value == Value() ? 1 : 0); });
  } else if constexpr (PlainBytes<Value>) {
    changes.emplace_back([&] { ++value; });
  } else if constexpr (std::is_same_v<Value, std::set<int>>) {
    changes.emplace_back([&] { value.insert(42); });
  } else if constexpr (requires { typename Value::mapped_type; }) {
    for (auto& entry : value) list_changes(entry.second, changes);
    changes.emplace_back([&] { value["another name"] = value.extract(value.begin()).mapped(); });
  } else if constexpr (requires { value.begin(); }) {
    for (auto& item : value) list_changes(item, changes);
    changes.emplace_back([&] { value.emplace_back(); });
  } else {
    std::apply([&](auto&... fields) { (list_changes(fields, changes), ...); }, fields_of(value));
  }
}

class Caching : public testing::Test {
 protected:
  Scratch files;
  Store store{files / "cache", kGiB};
  FakeExecutor fake;
  execute::CachingExecutor cache{fake, store};
  execute::Action action{.program = {"program"},
                         .command = {"/bin/a", "word"},
                         .environment = {"FOO=1"},
                         .input = execute::Data(std::string("input")),
                         .more_inputs = {execute::Data(std::string("answer"))},
                         .files = {{"name", execute::Data(std::string("file"))}},
                         .output_files = {"*"}};
};

TEST_F(Caching, MissesWhenAnyFieldOfTheActionChanges) {
  action.peer = {action};
  std::vector<Change> changes;
  list_changes(action, changes);
  ASSERT_GT(changes.size(), 2 * count_fields<execute::Action>());
  EXPECT_FALSE(cache.run(action).is_cached);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    EXPECT_TRUE(cache.run(action).is_cached) << i;
    changes[i]();
    EXPECT_FALSE(cache.run(action).is_cached) << i;
  }
  EXPECT_EQ(fake.actions().size(), changes.size() + 1);
}

TEST_F(Caching, TellsWordsApartWhereverTheyAreSplit) {
  EXPECT_NE(digest_of(execute::Action{.command = {"a", "b"}}),
            digest_of(execute::Action{.command = {"a\nb"}}));
  EXPECT_NE(digest_of(execute::Action{.command = {"a"}}),
            digest_of(execute::Action{.environment = {"a"}}));
}

TEST_F(Caching, HitsWhereverTheSameContentLies) {
  std::ignore = cache.run(action);
  action.input = action.input.stored_in(store);
  action.more_inputs = {execute::Data(memory_file("answer"))};
  action.program.view.program = "/elsewhere";
  EXPECT_TRUE(cache.run(action).is_cached);
}

TEST_F(Caching, GivesBackTheWholeOutcome) {
  const execute::Outcome made{
      .run = {.cpu = Duration(7), .peak_memory = 9, .error_tail = "\xff tail"},
      .output = execute::Data(std::string("output")),
      .errors = execute::Data(memory_file("errors")),
      .files = {{"a/b", execute::Data(std::string("file"))}, {"empty", execute::Data()}},
      .peer = {{.output = execute::Data(std::string("peer"))}},
      .transcript = ">1\n"};
  fake.respond = [&](const execute::Action&) { return execute::Outcome(made); };
  std::ignore = cache.run(action);
  execute::Outcome recalled = cache.run(action);
  EXPECT_TRUE(std::exchange(recalled.is_cached, false));
  EXPECT_EQ(serialise(recalled), serialise(made));
  EXPECT_EQ(recalled.files.at("a/b").read(), "file");
  EXPECT_EQ(recalled.peer.at(0).output.read(), "peer");
}

TEST_F(Caching, KeepsNoFailure) {
  action.peer = {action};
  for (const RunResult& failure : {RunResult{.exit = {.code = 1}}, RunResult{.exit = {.signal = 9}},
                                   RunResult{.exceeded = Limit::kWall}}) {
    for (const execute::Outcome& outcome :
         {execute::Outcome{.run = failure, .peer = {execute::Outcome()}},
          execute::Outcome{.peer = {execute::Outcome{.run = failure}}}}) {
      fake.respond = [&](const execute::Action&) { return outcome; };
      EXPECT_FALSE(cache.run(action).is_cached);
    }
  }
  EXPECT_EQ(fake.actions().size(), 6);
}

TEST_F(Caching, RunsAgainWhenAskedOrWhenAnOutputIsGone) {
  const execute::Outcome first = cache.run(action);
  EXPECT_FALSE(execute::CachingExecutor(fake, store, /*is_afresh=*/true).run(action).is_cached);
  fs::remove(first.output.path());
  const execute::Outcome again = cache.run(action);
  EXPECT_FALSE(again.is_cached);
  EXPECT_EQ(again.output.read(), "input");
}

TEST(Serialising, RefusesBytesThatAreCutShortOrGoOn) {
  const std::string bytes =
      serialise(execute::Outcome{.files = {{"a", execute::Data()}}, .transcript = "text"});
  EXPECT_EQ(deserialise<execute::Outcome>(bytes).value().transcript, "text");
  EXPECT_FALSE(deserialise<execute::Outcome>(bytes + 'x'));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(deserialise<execute::Outcome>(bytes.substr(0, size))) << size;
}

}  // namespace
}  // namespace judge::test
