#include "evaluate/prepare.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "evaluate/test_builder.hpp"

namespace judge {
namespace {

template <typename Visit>
void visit_in_order(const Problem& problem, const TestSet& tests, const Visit& visit) {
  for (std::size_t group = 0; group < tests.groups.size(); ++group) {
    for (std::size_t index = 0; index < tests.groups[group].size(); ++index) {
      visit(problem.judging.groups[group].tests[index], tests.groups[group][index]);
    }
  }
}

bool lacks_answers(const Group& group) {
  return std::ranges::any_of(group.tests, [](const Test& test) { return !test.answer; });
}

void reject_if(const std::optional<std::string>& fault) {
  if (fault) throw InputError(*fault);
}

}  // namespace

void for_each_test(const Problem& problem, DataByGroup& data, Context& context,
                   std::string_view activity,
                   const std::function<void(const Group&, const Test&, TestData&)>& step) {
  std::vector<std::pair<std::size_t, std::size_t>> positions;
  data.resize(problem.judging.groups.size());
  for (std::size_t group = 0; group < data.size(); ++group) {
    data[group].resize(problem.judging.groups[group].tests.size());
    for (std::size_t test = 0; test < data[group].size(); ++test)
      positions.emplace_back(group, test);
  }
  std::atomic<std::size_t> done = 0;
  parallel_for(positions.size(), context.jobs, [&](std::size_t index) {
    const auto [group, position] = positions[index];
    const Test& test = problem.judging.groups[group].tests[position];
    context.progress({activity, done, positions.size(), test.name});
    try {
      step(problem.judging.groups[group], test, data[group][position]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: test {}: {}", test.place, test.name, error.what()));
    } catch (const JudgeError& error) {
      throw JudgeError(fmt::format("test {}: {}", test.name, error.what()));
    }
    ++done;
  });
}

TestSet build_test_set(const Problem& problem, Context& context, bool afresh) {
  const TestBuilder builder(problem, context, afresh);
  const bool checks = !problem.authoring.trusts_data;
  const bool writes_answers = problem.judging.has_written_answers() &&
                              std::ranges::any_of(problem.judging.groups, lacks_answers);
  builder.programs().prepare(
      {.validators = checks,
       .reference = writes_answers || (checks && problem.judging.has_plain_answers())});
  TestSet tests{.referee = builder.programs().referee(), .grader = builder.programs().grader()};
  for_each_test(problem, tests.groups, context, "building tests",
                [&](const Group& group, const Test& test, TestData& data) {
                  data = builder.gather(group, test);
                  if (checks) reject_if(builder.find_input_fault(data));
                  builder.complete(data, tests.referee);
                  if (checks && test.answer)
                    reject_if(builder.find_disagreement(data, tests.referee));
                });
  return tests;
}

Lock lock_of(const Problem& problem, const TestSet& tests) {
  Lock lock;
  visit_in_order(problem, tests, [&](const Test& test, const TestData& data) {
    lock.push_back({test.name, data.input.hash, data.answer.hash});
  });
  return lock;
}

std::vector<OutputFile> files_of(const Problem& problem, const TestSet& tests, const Store& store) {
  std::vector<OutputFile> files;
  const auto add = [&](const Blob& blob, const std::string& name) {
    const auto copy = [path = store.path_of(blob)](const ChunkSink& sink) {
      for_each_chunk(open_file(path), sink);
    };
    files.push_back({name, copy, blob.hash});
  };
  visit_in_order(problem, tests, [&](const Test& test, const TestData& data) {
    add(data.input, test.name + ".in");
    add(data.answer, test.name + ".ans");
  });
  return files;
}

}  // namespace judge
