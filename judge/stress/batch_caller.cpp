#include "stress/batch_caller.hpp"

#include <algorithm>

#include "base/serialise.hpp"
#include "evaluate/kinds.hpp"
#include "stress/work.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kFewestWorthSharing = 3;
constexpr std::size_t kRepeatedCalls = 4;
constexpr Duration kLongestSharedRun = std::chrono::seconds(2);

}  // namespace

bool BatchCaller::call(const language::Program& program, const Limits& limits,
                       const evaluate::TestCase& model, std::span<const Case> cases,
                       const Search& search, const Visit& visit) const {
  bool shares = program.is_function;
  for (std::size_t next = 0; next < cases.size();) {
    if (search.is_late()) return false;
    if (shares && cases.size() - next >= kFewestWorthSharing && can_batch(program)) {
      std::vector<std::string> results = call_once(program, limits, model, cases.subspan(next));
      shares = !results.empty();
      for (std::string& result : results) {
        if (!visit(next++, std::move(result))) return false;
      }
    }
    // The call that ended the process, if one did.
    if (next < cases.size() && !visit(next++, std::nullopt)) return false;
  }
  return true;
}

std::vector<std::string> BatchCaller::call_once(const language::Program& program,
                                                const Limits& limits,
                                                const evaluate::TestCase& model,
                                                std::span<const Case> cases) const {
  std::vector<std::string_view> inputs;
  for (const Case& test : cases) inputs.emplace_back(test.input);
  // The first calls come again at the end, where global state would change their results.
  for (const Case& test : cases.first(std::min(kRepeatedCalls, cases.size() / 2)))
    inputs.emplace_back(test.input);
  execute::Action action = model.added_to(program.action(limits));
  action.limits.cpu = std::min(action.limits.cpu, kLongestSharedRun);
  action.limits.wall = std::min(action.limits.wall, 2 * kLongestSharedRun);
  add_work(work_to_start(action) / 100 * static_cast<long>(inputs.size()));
  std::vector<std::string> results = evaluate::call_many(executor_, std::move(action), inputs);
  for (std::size_t again = cases.size(); again < results.size(); ++again) {
    if (results[again] == results[again - cases.size()]) continue;
    stop_batching(program);
    return {};
  }
  results.resize(std::min(results.size(), cases.size()));
  return results;
}

void BatchCaller::stop_batching(const language::Program& program) const {
  const std::scoped_lock lock(mutex_);
  stateful_.insert(digest_of(program.start));
}

bool BatchCaller::can_batch(const language::Program& program) const {
  const std::scoped_lock lock(mutex_);
  return !stateful_.contains(digest_of(program.start));
}

}  // namespace judge::stress
