#include "evaluate/prepare.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "base/error.hpp"
#include "evaluate/test_builder.hpp"

namespace judge::evaluate {
namespace {

bool lacks_answers(const Group& group) {
  return std::ranges::any_of(group.tests, [](const Test& test) { return !test.answer; });
}

void reject_if(const std::optional<std::string>& fault) {
  if (fault) throw InputError(*fault);
}

}  // namespace

PreparedProblem prepare(const Problem& problem, Context& context, bool is_afresh) {
  Problem loaded = problem;
  for_each_program(loaded.judging, [&](ProgramSource& source) {
    try {
      language::load_sources(source, context.languages);
    } catch (const std::runtime_error&) {
      // Compiling meets the same trouble, and says whose it is.
    }
  });
  const Judging& judging = loaded.judging;
  const TestBuilder builder(loaded, context, is_afresh);
  const bool checks = !problem.authoring.trusts_data;
  const bool writes_answers =
      judging.has_written_answers() && std::ranges::any_of(judging.groups, lacks_answers);
  builder.programs().compile(
      {.validators = checks,
       .reference = writes_answers || (checks && judging.has_plain_answers()),
       .answer_validators = checks});

  TestCases tests;
  const Evaluator evaluator(judging, context, builder.programs().cache());
  for_each_test(judging, tests, context, "building tests",
                [&](const Group& group, const Test& test, TestCase& data) {
                  data = builder.gather(group, test);
                  if (checks) reject_if(builder.find_input_fault(group, test, data));
                  builder.complete(data, evaluator);
                  if (checks) reject_if(builder.programs().validate_answer(test.settings, data));
                  if (checks && test.answer) reject_if(builder.find_disagreement(data, evaluator));
                });
  return {problem.name, std::move(loaded.judging), std::move(tests)};
}

void for_each_test(const Judging& judging, TestCases& data, Context& context,
                   std::string_view activity,
                   const std::function<void(const Group&, const Test&, TestCase&)>& step) {
  std::vector<std::tuple<const Group&, const Test&, TestCase&>> tests;
  data.resize(judging.groups.size());
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Group& group = judging.groups[i];
    data[i].resize(group.tests.size());
    for (std::size_t j = 0; j < data[i].size(); ++j)
      tests.emplace_back(group, group.tests[j], data[i][j]);
  }
  std::atomic<std::size_t> done = 0;
  context.pool.for_each(tests.size(), [&](std::size_t index) {
    const Test& test = std::get<const Test&>(tests[index]);
    context.progress({activity, done, tests.size(), test.name});
    try {
      std::apply(step, tests[index]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: test {}: {}", test.place, test.name, error.what()));
    } catch (const JudgeError& error) {
      throw JudgeError(fmt::format("test {}: {}", test.name, error.what()));
    }
    ++done;
  });
}

std::vector<PreparedTest> list_tests(const Judging& judging, const TestCases& data) {
  std::vector<PreparedTest> tests;
  for (std::size_t i = 0; i < data.size(); ++i) {
    for (std::size_t j = 0; j < data[i].size(); ++j)
      tests.push_back({&judging.groups[i], &judging.groups[i].tests[j], &data[i][j]});
  }
  return tests;
}

Lock lock_of(const PreparedProblem& problem) {
  Lock lock;
  for (const auto& [group, test, data] : list_tests(problem.judging, problem.tests))
    lock.push_back({test->name, data->input.hash(), data->answer.hash()});
  return lock;
}

std::vector<OutputFile> files_of(const PreparedProblem& problem) {
  std::vector<OutputFile> files;
  const auto add = [&](const execute::Data& data, const std::string& name) {
    files.push_back({name, [data](const ChunkSink& sink) { data.copy_to(sink); }, data.hash()});
  };
  for (const auto& [group, test, data] : list_tests(problem.judging, problem.tests)) {
    add(data->input, test->name + ".in");
    add(data->answer, test->name + ".ans");
  }
  return files;
}

}  // namespace judge::evaluate
