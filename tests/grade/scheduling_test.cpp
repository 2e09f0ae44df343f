#include <latch>
#include <thread>

#include "grade/grader.hpp"
#include "support/expect.hpp"
#include "support/fake_executor.hpp"
#include "support/scratch.hpp"

namespace judge::test {
namespace {

using Runs = std::vector<std::string>;

/// Submissions in a language that needs no tools. A run prints its input, which is the answer.
class Scheduling : public testing::Test {
 protected:
  /// Each test's input is its name.
  void add_group(const Runs& tests, std::vector<std::size_t> needs = {}) {
    Group& group =
        problem.judging.groups.emplace_back(Group{.points = 10, .needs = std::move(needs)});
    problem.tests.emplace_back();
    for (const std::string& name : tests) {
      group.add({.name = name});
      problem.tests.back().push_back({execute::Data(name), execute::Data(name)});
    }
  }

  Report grade_all(const Runs& names, execute::WorkerPool& pool,
                   const grade::GradeOptions& options = {}) {
    evaluate::Context context(
        languages,
        {.cache_folder = files / "cache", .cache_size = kGiB, .pool = &pool, .executor = &fake});
    std::vector<language::Language> own(names.size(), {.id = "fake", .source_name = "main"});
    std::vector<grade::Submission> submissions;
    for (std::size_t i = 0; i < names.size(); ++i) {
      own[i].run = {names[i]};
      const Sources sources{.files = {{"main", ""}}, .compiled = {"main"}, .main_file = "main"};
      submissions.push_back({{.loaded = std::make_shared<Sources>(sources)}, &own[i], names[i]});
    }
    return grade::grade(problem, evaluate::Evaluator(problem.judging, context), submissions,
                        options, context);
  }

  static std::string name_of(const execute::Action& action) {
    return action.command[0] + action.input.read();
  }

  [[nodiscard]] Runs runs() const {
    Runs names;
    for (const execute::Action& action : fake.actions()) names.push_back(name_of(action));
    return names;
  }

  void fail_on(const Runs& wrong) {
    fake.respond = [wrong](const execute::Action& action) {
      return execute::Outcome{.output = std::ranges::count(wrong, name_of(action)) > 0
                                            ? execute::Data()
                                            : action.input};
    };
  }

  Scratch files;
  language::Languages languages{{}};
  FakeExecutor fake;
  evaluate::PreparedProblem problem;
  execute::WorkerPool one_core{1};
  execute::WorkerPool two_cores{2};
};

TEST_F(Scheduling, FinishesASubmissionBeforeTheNextAndRunsNothingNeedless) {
  add_group({"1", "2", "3"});
  add_group({"4"}, {0});
  add_group({"5"});
  fail_on({"a2"});
  const Report report = grade_all({"a", "b"}, one_core);
  EXPECT_THAT(runs(), ElementsAre("a1", "a2", "a5", "b1", "b2", "b3", "b4", "b5"));
  EXPECT_EQ(report.submissions[0].score, 10);
  EXPECT_EQ(report.submissions[1].score, 30);
}

TEST_F(Scheduling, RunsAheadOnAnIdleCoreButReportsAsOneCoreWould) {
  add_group({"1", "2"});
  std::latch both_run(2);
  fake.respond = [&](const execute::Action&) {
    both_run.arrive_and_wait();
    return execute::Outcome();
  };
  const std::vector<TestReport> tests = grade_all({"a"}, two_cores).submissions[0].groups[0].tests;
  EXPECT_EQ(tests[0].verdict, Verdict::kWA);
  EXPECT_EQ(tests[1].verdict, Verdict::kSkip);
}

TEST_F(Scheduling, KeepsToOneCoreWhenAsked) {
  add_group({"1", "2", "3"});
  fail_on({"a1"});
  std::ignore = grade_all({"a"}, two_cores, {.shares_tests = false});
  EXPECT_THAT(runs(), ElementsAre("a1"));
}

TEST_F(Scheduling, GoesOnWithOthersBesideProgramsThatSleep) {
  add_group({"1"});
  std::latch all_run(3);
  fake.respond = [&](const execute::Action& action) {
    all_run.arrive_and_wait();
    return execute::Outcome{.output = action.input};
  };
  const grade::GradeOptions options{.test = {{.time = std::chrono::milliseconds(1)}},
                                    .lends_cores = true};
  EXPECT_EQ(grade_all({"a", "b", "c"}, two_cores, options).runs, 3);
}

TEST_F(Scheduling, GivesTheSameVerdictsOnAnyNumberOfCores) {
  add_group({"1", "2", "3", "4"});
  add_group({"5", "6"}, {0});
  add_group({"7", "8"});
  fail_on({"a1", "b3", "b4", "c6", "d7", "e4", "e8"});
  const auto verdicts_on = [&](unsigned cores) {
    execute::WorkerPool pool(cores);
    std::string codes;
    for (const SubmissionReport& each :
         grade_all({"a", "b", "c", "d", "e", "f"}, pool).submissions) {
      for (const GroupReport& group : each.groups) {
        for (const TestReport& test : group.tests) codes += code_of(test.verdict);
      }
    }
    return codes;
  };
  const std::string expected = verdicts_on(1);
  for (unsigned cores = 2; cores <= 16; ++cores) EXPECT_EQ(verdicts_on(cores), expected) << cores;
}

TEST_F(Scheduling, RunsOnlyAChangedTestAgainInASeries) {
  add_group({"1", "2"});
  std::ignore = grade_all({"a"}, one_core, {.series = "test"});
  problem.tests[0][1].arguments = {"new"};
  EXPECT_EQ(grade_all({"a"}, one_core, {.series = "test"}).reused, 1);
  EXPECT_THAT(runs(), ElementsAre("a1", "a2", "a2"));
}

TEST_F(Scheduling, BlamesNoSubmissionForAFaultOfTheSandbox) {
  add_group({"1"});
  fake.respond = [](const execute::Action& action) {
    if (name_of(action) == "a1") throw JudgeError("the helper died");
    return execute::Outcome{.output = action.input};
  };
  const Report report = grade_all({"a", "b"}, two_cores);
  EXPECT_EQ(report.submissions[0].verdict, Verdict::kJE);
  EXPECT_EQ(report.submissions[1].verdict, Verdict::kAC);
}

}  // namespace
}  // namespace judge::test
