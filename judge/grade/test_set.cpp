#include "grade/test_set.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "check/function_values.hpp"
#include "grade/data_files.hpp"
#include "grade/setter_programs.hpp"

namespace judge {
namespace {

class TestBuilder {
 public:
  TestBuilder(const Problem& problem, Workshop& workshop, bool afresh)
      : problem_(problem),
        store_(workshop.store),
        programs_(problem, workshop, afresh),
        referee_(programs_.referee()) {}

  [[nodiscard]] const Referee& referee() const { return referee_; }

  [[nodiscard]] TestData build(const Test& test, double points) const {
    const Blob input = materialise(test.input);
    if (problem_.function) reject_if(find_argument_fault(*problem_.function, open(input)));
    programs_.validate(input);
    const std::optional<Blob> solved = programs_.solve(input);
    const Blob answer = test.answer ? materialise(*test.answer)
                        : solved    ? *solved
                                    : store_.put_text("");
    if (answer.size > problem_.limits.output) {
      throw InputError(fmt::format("the answer exceeds the output limit of {}; raise limits.output",
                                   format_size(problem_.limits.output)));
    }
    if (problem_.function) reject_if(find_answer_fault(problem_.function->returns, open(answer)));
    if (solved && solved->hash != answer.hash) {
      const CheckResult check = referee_.check({input, answer, points}, open(*solved));
      if (check.is_fault) throw JudgeError(fmt::format("test {}: {}", test.name, check.message));
      if (!check.accepted) {
        throw InputError("the reference disagrees with the given answer: " + check.message);
      }
    }
    return {input, answer, points};
  }

 private:
  [[nodiscard]] Blob materialise(const DataSource& source) const {
    if (const auto* text = std::get_if<InlineText>(&source)) return store_.put_text(text->text);
    if (const auto* file = std::get_if<DataFile>(&source)) return import_data_file(*file, store_);
    return programs_.generate(std::get<GeneratorCall>(source));
  }

  [[nodiscard]] Fd open(const Blob& blob) const { return open_file(store_.path_of(blob)); }

  static void reject_if(const std::optional<std::string>& fault) {
    if (fault) throw InputError(*fault);
  }

  const Problem& problem_;
  Store& store_;
  SetterPrograms programs_;
  Referee referee_;
};

template <typename Set, typename Visit>
void for_each_test(const Problem& problem, Set& tests, const Visit& visit) {
  for (std::size_t group = 0; group < tests.groups.size(); ++group) {
    for (std::size_t index = 0; index < tests.groups[group].size(); ++index) {
      visit(problem.groups[group].tests[index], tests.groups[group][index]);
    }
  }
}

}  // namespace

TestSet build_test_set(const Problem& problem, Workshop& workshop, bool afresh) {
  const TestBuilder builder(problem, workshop, afresh);
  TestSet tests{.referee = builder.referee()};
  for (const Group& group : problem.groups) {
    const auto shares = static_cast<double>(group.rule == ScoreRule::kSum ? group.tests.size() : 1);
    tests.groups.emplace_back(group.tests.size(),
                              TestData{.points = problem.pass_fail ? 0 : group.points / shares});
  }
  std::vector<std::pair<const Test*, TestData*>> jobs;
  for_each_test(problem, tests,
                [&](const Test& test, TestData& data) { jobs.emplace_back(&test, &data); });
  std::atomic<std::size_t> done = 0;
  parallel_for(jobs.size(), workshop.jobs, [&](std::size_t index) {
    const auto [test, data] = jobs[index];
    workshop.progress({"building tests", done, jobs.size(), test->name});
    try {
      *data = builder.build(*test, data->points);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: test {}: {}", test->place, test->name, error.what()));
    }
    ++done;
  });
  return tests;
}

Lock lock_of(const Problem& problem, const TestSet& tests) {
  Lock lock;
  for_each_test(problem, tests, [&](const Test& test, const TestData& data) {
    lock.push_back({test.name, data.input.hash, data.answer.hash});
  });
  return lock;
}

void write_test_set(const Problem& problem, const TestSet& tests, const Store& store,
                    const fs::path& folder) {
  const auto write = [&](const Blob& blob, const fs::path& path) {
    fs::create_directories(path.parent_path());
    replace_file(
        path, [&](const ChunkSink& sink) { for_each_chunk(open_file(store.path_of(blob)), sink); });
  };
  for_each_test(problem, tests, [&](const Test& test, const TestData& data) {
    write(data.input, folder / (test.name + ".in"));
    write(data.answer, folder / (test.name + ".ans"));
  });
}

}  // namespace judge
