#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"
#include "model/authoring.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

constexpr int kOtherSeeds = 16;

/// Groups may share a file on purpose, by a link or by naming or including it twice. And every
/// series of draws visits the same corners, which is no mistake unless it is the same series.
bool may_be_equal(const Test& first, const Test& second) {
  const auto own_name = [](const Test& test) { return test.name.substr(test.name.rfind('/')); };
  if (first.place == second.place && own_name(first) == own_name(second)) return true;
  const auto* draw = std::get_if<RandomDraw>(&first.input);
  const auto* other_draw = std::get_if<RandomDraw>(&second.input);
  if (draw != nullptr || other_draw != nullptr) {
    return draw == nullptr || other_draw == nullptr || draw->seed != other_draw->seed ||
           input::identity_of(draw->description) != input::identity_of(other_draw->description);
  }
  const auto* one = std::get_if<DataFile>(&first.input);
  const auto* other = std::get_if<DataFile>(&second.input);
  std::error_code ignored;
  return one != nullptr && other != nullptr && fs::equivalent(one->path, other->path, ignored);
}

bool changes_with_seed(const evaluate::SetterPrograms& programs, GeneratorCall call,
                       const execute::Data& input) {
  for (int seed = 1; seed <= kOtherSeeds; ++seed) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i)
      call.arguments[i] = replace_all(call.unseeded[i], "{seed}", std::to_string(seed * 104'729));
    if (programs.generate(call).input.hash() != input.hash()) return true;
  }
  return false;
}

/// One command may have nothing left to chance, so a generator is judged by all of them.
void check_seeds(const CheckTarget& target, CheckReport& check) {
  std::map<std::string, bool> uses_seed;
  std::set<std::pair<std::string, std::vector<std::string>>> tried;
  for (const auto& [group, test, data] : target.tests()) {
    const auto* call = std::get_if<GeneratorCall>(&test->input);
    if (call == nullptr || call->unseeded.empty() || uses_seed[call->generator] ||
        !tried.emplace(call->generator, call->unseeded).second)
      continue;
    uses_seed[call->generator] = changes_with_seed(target.builder.programs(), *call, data->input);
  }
  for (const auto& [name, uses] : uses_seed) {
    if (!uses)
      check.error("unstable-generator", name,
                  "the generator prints the same whatever {seed} is; seed its random numbers with "
                  "that argument");
  }
}

/// The file is the test, so a command that fails or gives another input only warns.
void check_built_input(const CheckTarget& target, const Test& test, const evaluate::TestCase& data,
                       CheckReport& check) {
  try {
    if (target.builder.programs().generate(test.made_by.value()).input.hash() == data.input.hash())
      return;
    check.warn("stale-test", test.name,
               fmt::format("its command ({}) gives another input than {}; delete that file and its "
                           "answer to have them made anew",
                           test.place, std::get<DataFile>(test.input).path.string()));
  } catch (const InputError& error) {
    check.warn("not-checked", test.name, error.what());
  } catch (const JudgeError& error) {
    check.warn("not-checked", test.name, error.what());
  }
}

}  // namespace

void CheckTarget::each_test(std::string_view activity, CheckReport& check,
                            const std::function<void(const Group&, const Test&, evaluate::TestCase&,
                                                     CheckReport&)>& check_test) const {
  std::map<const Test*, CheckReport> found;
  for (const auto& each : tests()) found.try_emplace(each.test);
  evaluate::for_each_test(problem.judging, data, context, activity,
                          [&](const Group& group, const Test& test, evaluate::TestCase& own_data) {
                            check_test(group, test, own_data, found.at(&test));
                          });
  for (const auto& each : tests())
    std::ranges::move(found[each.test].findings, std::back_inserter(check.findings));
}

CheckReport check_inputs(const CheckTarget& target) {
  CheckReport check{"inputs"};
  target.each_test(
      "validating", check,
      [&](const Group& group, const Test& test, const evaluate::TestCase& data, CheckReport& own) {
        if (const auto fault = target.builder.find_input_fault(group, test, data))
          own.error("invalid-input", test.name, *fault);
      });
  const std::size_t total = target.tests().size();
  check.summary = fmt::format("{} of {} valid", total - check.findings.size(), total);
  if (!can_validate(target.problem) && !target.problem.judging.function())
    check = {"inputs", "nothing to check them with", false};
  return check;
}

CheckReport check_bounds(const CheckTarget& target) {
  const Problem& problem = target.problem;
  if (!problem.authoring.description) return {"bounds", "the input is not described", false};
  CheckReport check{"bounds"};
  std::set<std::string> general;
  for (const input::MissedBound& bound : input::missed_bounds(problem.authoring.description, {}))
    general.insert(bound.place);
  input::Coverage all;
  for (std::size_t i = 0; i < problem.judging.groups.size(); ++i) {
    const Group& group = problem.judging.groups[i];
    input::Coverage own;
    for (std::size_t j = 0; j < group.tests.size(); ++j)
      std::ignore = target.builder.find_input_fault(group, group.tests[j], target.data[i][j], &own);
    all.insert(own.begin(), own.end());
    for (const input::MissedBound& bound : group.constraints && !group.sample
                                               ? input::missed_bounds(group.description, own)
                                               : std::vector<input::MissedBound>()) {
      if (!general.contains(bound.place))
        check.warn("bound-not-reached", bound.value,
                   fmt::format("in the group {}, {} ({})", group.name, bound.message, bound.place));
    }
  }
  for (const input::MissedBound& bound : input::missed_bounds(problem.authoring.description, all))
    check.warn("bound-not-reached", bound.value,
               fmt::format("{} ({})", bound.message, bound.place));
  check.summary =
      check.findings.empty() ? "all reached" : fmt::format("{} not reached", check.findings.size());
  return check;
}

CheckReport check_duplicates(const CheckTarget& target) {
  CheckReport check{"duplicates"};
  std::map<std::string, const Test*> first_with;
  for (const auto& [group, test, data] : target.tests()) {
    const Test* first =
        first_with.emplace(digest_of(data->input, data->answer, data->arguments, data->files), test)
            .first->second;
    if (first != test && first->settings.checker_arguments == test->settings.checker_arguments &&
        !may_be_equal(*first, *test)) {
      check.warn("duplicate-test", test->name,
                 fmt::format("it is the same as {}; remove one", first->name));
    }
  }
  check.summary = check.findings.empty() ? "none" : count_of(check.findings.size(), "test");
  return check;
}

CheckReport check_generators(const CheckTarget& target) {
  CheckReport check{"generators"};
  const auto command_of = [&](const Test& test) {
    const bool may_be_stale = test.made_by && target.problem.authoring.data_may_be_stale;
    return may_be_stale ? &*test.made_by : std::get_if<GeneratorCall>(&test.input);
  };
  target.each_test(
      "repeating generators", check,
      [&](const Group&, const Test& test, const evaluate::TestCase& data, CheckReport& own) {
        const GeneratorCall* call = command_of(test);
        if (call == nullptr) return;
        if (test.made_by) return check_built_input(target, test, data, own);
        if (target.builder.programs().generate(*call, 1).input.hash() == data.input.hash()) return;
        own.error("unstable-generator", test.name,
                  fmt::format("the generator {} printed something else the second time; "
                              "take all its randomness from its arguments",
                              call->generator));
      });
  const auto calls = std::ranges::count_if(
      target.tests(), [&](const auto& test) { return command_of(*test.test) != nullptr; });
  if (calls == 0) return {check.title, "none", false};
  check.summary = fmt::format("{} of {} repeat exactly", calls - std::ssize(check.findings),
                              count_of(calls, "command"));
  check_seeds(target, check);
  return check;
}

CheckReport check_answers(const CheckTarget& target, const evaluate::Evaluator& evaluator) {
  CheckReport check{"answers"};
  target.each_test(
      "solving", check,
      [&](const Group&, const Test& test, evaluate::TestCase& data, CheckReport& own) {
        const bool is_given = data.answer.is_set();
        try {
          target.builder.complete(data, evaluator);
          if (const auto fault =
                  is_given ? target.builder.find_disagreement(data, evaluator) : std::nullopt)
            own.error("wrong-sample", test.name, *fault);
        } catch (const InputError& error) {
          own.error("reference-failed", test.name, error.what());
          if (!is_given) data.answer = {};
        } catch (const JudgeError& error) {
          if (!target.problem.judging.checker) throw;
          own.error("weak-checker", test.name, error.what());
        }
      });
  if (!target.problem.authoring.reference || !target.problem.judging.has_plain_answers())
    return {check.title, "no reference to compare with", !check.findings.empty(), check.findings};
  const std::size_t total = target.tests().size();
  check.summary = fmt::format("{} of {} are the reference's", total - check.findings.size(), total);
  return check;
}

std::optional<CheckReport> check_answer_format(const CheckTarget& target) {
  if (target.problem.authoring.answer_validators.empty()) return std::nullopt;
  CheckReport check{"answer format"};
  target.each_test(
      "validating answers", check,
      [&](const Group&, const Test& test, const evaluate::TestCase& data, CheckReport& own) {
        if (!data.answer.is_set()) return;
        if (const auto fault = target.builder.programs().validate_answer(test.settings, data))
          own.error("invalid-answer", test.name, *fault);
      });
  const std::size_t total = std::ranges::count_if(
      target.tests(), [](const auto& test) { return test.data->answer.is_set(); });
  check.summary = fmt::format("{} of {} valid", total - check.findings.size(), total);
  check.was_run = total > 0;
  return check;
}

}  // namespace judge::verify
