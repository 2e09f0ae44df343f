// Only the checker knows which outputs are right, so no attack is sure to be wrong. One counts if
// it is accepted on every test that is probed, and if no control shows that the problem simply has
// many answers: where -2 is as good as -1, -1 is no claim that the test is impossible.

#include "verify/checker_attacks.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "verify/answer_parts.hpp"
#include "verify/answer_text.hpp"

namespace judge::verify {
namespace {

using Texts = std::vector<std::string>;

constexpr std::size_t kMostProbes = 8;
constexpr std::size_t kMostClaims = 4;
constexpr std::size_t kLongestClaim = 40;
constexpr std::size_t kInputLinesEchoed = 4;
constexpr Bytes kLargestProbed = kMiB;
constexpr Bytes kStartOfInput = 4 * kKiB;
/// Above the usual bounds, yet a 32-bit integer, so that no reader wraps it into range.
constexpr long long kFarOut = 2'000'000'011;

/// A test with an output that the checker accepts in full.
struct Probe {
  std::string name;
  const evaluate::TestCase* data = nullptr;
  std::string right;
  std::optional<double> score;
};

/// A reference also prints 1 to n where any n numbers would do, but it does not shuffle them.
bool is_shuffled(const Probe& probe) {
  const std::vector<long long> values = values_of(list_in(probe.right));
  return is_numbering(values) && !std::ranges::is_sorted(values) &&
         !std::ranges::is_sorted(values, std::greater());
}

/// The claim for every case, in each way that the cases can be counted.
Texts outputs_claiming(const Probe& probe, std::string_view claim) {
  const Tokens lines = answer_lines(probe.right);
  std::string labelled;
  for (const std::string_view line : lines) {
    if (!case_label(line).empty())
      labelled += fmt::format("{} {}\n", trim(case_label(line)), claim);
  }
  if (!labelled.empty()) return {labelled};
  std::set<std::size_t> counts{1, lines.size()};
  const std::string start = probe.data->input.read(kStartOfInput);
  const std::vector<long long> numbers = values_of(answer_tokens(start));
  if (!numbers.empty() && numbers[0] > 0 && numbers[0] < std::ssize(lines))
    counts.insert(static_cast<std::size_t>(numbers[0]));
  Texts outputs;
  for (const std::size_t count : counts) {
    std::string& output = outputs.emplace_back();
    for (std::size_t i = 0; i < count; ++i) output.append(claim) += '\n';
  }
  return outputs;
}

class CheckerAttacker {
 public:
  CheckerAttacker(const CheckTarget& target, const evaluate::Evaluator& evaluator,
                  CheckReport& check)
      : target_(target), evaluator_(evaluator), check_(check) {
    for (const ValidationSample& sample : target.problem.authoring.validation_samples) {
      if (sample.output && sample.is_valid)
        declared_right_.push_back(target.builder.output_of(sample).read(kLargestProbed));
    }
    std::set<std::string> inputs;
    for (const auto& test : target.tests()) {
      if (test.data->answer.size() <= kLargestProbed &&
          inputs.insert(test.data->input.hash()).second)
        tests_.push_back(test);
    }
  }

  std::size_t run() {
    using Attack = bool (CheckerAttacker::*)();
    std::size_t tried = 0;
    for (const Attack attack : {&CheckerAttacker::claim_impossible, &CheckerAttacker::swap_answers,
                                &CheckerAttacker::repeat_numbers, &CheckerAttacker::leave_range}) {
      const std::size_t findings = check_.findings.size();
      fault_.reset();
      tried += (this->*attack)() ? 1 : 0;
      if (fault_ && check_.findings.size() == findings) check_.findings.push_back(*fault_);
    }
    return tried;
  }

 private:
  using Probes = std::vector<Probe>;

  /// The answer file may be meant for the checker alone, and then the reference's output serves.
  [[nodiscard]] std::optional<Probe> probe_of(const evaluate::PreparedTest& test) const {
    execute::Data right = test.data->answer;
    CheckResult result = evaluator_.check(*test.data, right);
    if (!result.accepted && test.test->answer && target_.problem.authoring.reference) {
      try {
        right = target_.builder.programs().solve(*test.data, evaluator_);
      } catch (const InputError&) {
        return std::nullopt;  // the check of the answers has said so
      }
      result = evaluator_.check(*test.data, right);
    }
    if (!result.accepted || result.credit < 1 || right.size() > kLargestProbed) return std::nullopt;
    return Probe{test.test->name, test.data, right.read(), result.score};
  }

  /// Tests whose right output `fits`, spread from the first to the last.
  [[nodiscard]] Probes probes_where(const std::function<bool(const std::string&)>& fits) const {
    std::vector<evaluate::PreparedTest> tests = tests_;
    std::erase_if(tests, [&](const auto& test) { return !fits(test.data->answer.read()); });
    const std::size_t count = std::min(tests.size(), kMostProbes);
    Probes probes;
    for (std::size_t i = 0; i < count; ++i) {
      auto probe = probe_of(tests[count == 1 ? 0 : i * (tests.size() - 1) / (count - 1)]);
      if (probe && !trim(probe->right).empty() && fits(probe->right))
        probes.push_back(std::move(*probe));
    }
    return probes;
  }

  /// Whether the output earns as much as the right one. A fault is noted, and ends the attack.
  bool accepts(const Probe& probe, const std::string& output) {
    if (fault_) return false;
    const CheckResult result = evaluator_.check(*probe.data, execute::Data(output));
    if (result.is_fault) {
      fault_ = {fault_level_, "weak-checker", probe.name,
                fmt::format("it should judge the output {}, but {}", quote(on_one_line(output)),
                            result.message)};
    }
    return result.accepted && result.credit == 1 && result.score == probe.score;
  }

  bool accepts_any(const Probe& probe, const Texts& outputs) {
    return std::ranges::any_of(outputs,
                               [&](const std::string& output) { return accepts(probe, output); });
  }

  [[nodiscard]] bool is_declared_right(
      const std::function<bool(const std::string&)>& is_alike) const {
    return std::ranges::any_of(declared_right_, is_alike);
  }

  void report(bool is_sure, const Probes& probes, const std::string& what) {
    if (fault_) return;  // it has kept a control from being tried
    check_.findings.push_back(
        {is_sure ? Finding::Level::kError : Finding::Level::kWarning, "weak-checker",
         probes[0].name,
         fmt::format(
             "the checker accepts {}, on {} tried; if that is right, list such an output "
             "under \"valid_outputs\"",
             what,
             probes.size() == 1 ? "the one test" : fmt::format("all {} tests", probes.size()))});
  }

  /// How the answers say that there is no solution, the commonest first, and -1.
  [[nodiscard]] Texts find_claims() const {
    std::map<std::string, std::size_t> counts;
    bool has_numbers = false;
    Texts phrases;
    for (const auto& test : tests_) {
      const std::string answer = test.data->answer.read();
      const Tokens lines = answer_lines(answer);
      for (std::string_view line : lines) {
        line.remove_prefix(case_label(line).size());
        if (says_impossible(line)) ++counts[std::string(line)];
      }
      const bool has_digits = std::ranges::any_of(answer, is_digit);
      has_numbers |= has_digits;
      if (lines.size() == 1 && !has_digits && answer.size() <= kLongestClaim)
        phrases.emplace_back(lines[0]);
    }
    // Among answers of numbers, a phrase such as "Poor Alex" says the same.
    for (const std::string& phrase : has_numbers ? phrases : Texts()) ++counts[phrase];
    Texts claims;
    for (const auto& entry : counts) claims.push_back(entry.first);
    std::ranges::stable_sort(claims, std::greater(),
                             [&](const std::string& claim) { return counts.at(claim); });
    claims.resize(std::min(claims.size(), kMostClaims));
    const Signature* function = target_.problem.judging.function();
    const bool can_return_it =
        function == nullptr ||
        (!function->is_class() && function->result().kind <= TypeKind::kDouble);
    if (can_return_it && std::ranges::count(claims, "-1") == 0) claims.emplace_back("-1");
    return claims;
  }

  bool accepts_claim_everywhere(const Probes& probes, const std::string& claim) {
    return std::ranges::all_of(probes, [&](const Probe& probe) {
      return accepts_any(probe, outputs_claiming(probe, claim));
    });
  }

  /// Whether the claim may be an ordinary value that happens to be right on all the tests.
  bool is_ordinary_value(const Probes& probes, const std::string& claim) {
    const std::size_t length = answer_tokens(claim).size();
    const auto is_longer = [&](const Probe& probe) {
      return std::ranges::any_of(answer_lines(probe.right), [&](std::string_view line) {
        return answer_tokens(line.substr(case_label(line).size())).size() > length;
      });
    };
    if (std::ranges::all_of(probes, is_longer)) return false;
    for (const std::string& lookalike : lookalikes_of(claim)) {
      for (const Probe& probe : probes) {
        if (accepts_any(probe, outputs_claiming(probe, lookalike))) return true;
      }
    }
    // As for a square root of 1, the sign may not matter.
    return claim == "-1" && accepts_claim_everywhere(probes, "1");
  }

  // Each attack returns whether it found something to try.

  bool claim_impossible() {
    fault_level_ = Finding::Level::kWarning;
    bool has_tried = false;
    for (const std::string& claim : find_claims()) {
      const auto is_claim = [&](const std::string& answer) { return claims_only(answer, claim); };
      const Probes probes = probes_where(std::not_fn(is_claim));
      if (probes.empty()) continue;
      has_tried = true;
      if (!accepts_claim_everywhere(probes, claim) || is_ordinary_value(probes, claim)) continue;
      const auto is_other_answer = [&](const ValidationSample& sample) {
        return sample.output && sample.is_valid &&
               is_claim(target_.builder.output_of(sample).read(kLargestProbed)) &&
               !is_claim(target_.builder.gather(sample, evaluator_).answer.read(kLargestProbed));
      };
      if (std::ranges::any_of(target_.problem.authoring.validation_samples, is_other_answer))
        continue;
      const bool is_sure = probes.size() > 1 || answer_tokens(probes[0].right).size() > 1 ||
                           probes.size() < tests_.size();
      report(is_sure, probes, fmt::format("{} in place of another answer", quote(claim)));
      break;
    }
    return has_tried;
  }

  /// Whether the checker tells the tests apart, though by few outputs. Those of a problem such as
  /// "print any number but these" are in its input.
  bool heeds_input(const Probes& probes) {
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const Probe& probe = probes[i];
      const std::string start = probe.data->input.read(kStartOfInput);
      Tokens lines = answer_lines(start);
      lines.resize(std::min(lines.size(), kInputLinesEchoed));
      const Tokens own = answer_tokens(probe.right);
      std::set<std::string> echoes;
      for (const std::string_view line : lines) {
        const Tokens tokens = answer_tokens(line);
        if (tokens.empty() || own.empty()) continue;
        echoes.insert(std::string(line) + '\n');
        for (const std::string_view token : {tokens.front(), tokens.back()})
          echoes.insert(with_tokens_set(probe.right, {own.back()}, token));
      }
      for (const std::string& echo : echoes) {
        if (!accepts(probe, echo) && accepts(probes[(i + 1) % probes.size()], echo)) return true;
      }
    }
    return false;
  }

  bool swap_answers() {
    fault_level_ = Finding::Level::kWarning;
    Probes probes =
        probes_where([](const std::string& answer) { return !says_impossible(trim(answer)); });
    std::set<std::string> answers;
    std::erase_if(probes, [&](const Probe& probe) {
      return !answers.insert(on_one_line(probe.right)).second;
    });
    if (probes.size() < 2) return false;
    std::set<std::size_t> lengths;
    for (const Probe& probe : probes) {
      lengths.insert(answer_tokens(probe.right).size());
      for (const Probe& other : probes) {
        if (&other != &probe && !accepts(probe, other.right)) return true;
      }
    }
    const auto is_an_answer = [&](const std::string& output) {
      return answers.contains(on_one_line(output));
    };
    if (!is_declared_right(is_an_answer) && !heeds_input(probes))
      report(lengths.size() > 2, probes, "the answers of the other tests");
    return true;
  }

  /// Whether the checker holds the list to the numbers that the test has, as it would indices.
  bool bounds_list(const Probe& probe) {
    const Tokens list = list_in(probe.right);
    std::vector<long long> values = values_of(list);
    if (!is_numbering(values)) {
      const std::string start = probe.data->input.read(kStartOfInput);
      const Tokens lines = answer_lines(start);
      if (!lines.empty())
        std::ranges::copy(values_of(answer_tokens(lines[0])), std::back_inserter(values));
    }
    const long long beyond = std::min(std::ranges::max(values), kFarOut) + 1;
    return !accepts(probe, with_tokens_set(probe.right, list, std::to_string(beyond)));
  }

  bool repeat_numbers() {
    fault_level_ = Finding::Level::kWarning;
    const auto has_list = [](const std::string& answer) {
      return list_in(answer).size() >= kShortestList;
    };
    const auto repeats = [](const std::string& answer) {
      return has_repeats(values_of(list_in(answer)));
    };
    const Probes probes = probes_where(has_list);
    if (probes.empty() || std::ranges::any_of(probes, repeats, &Probe::right)) return false;
    const bool are_permutations = std::ranges::any_of(probes, is_shuffled) &&
                                  std::ranges::all_of(probes, [](const Probe& probe) {
                                    return is_numbering(values_of(list_in(probe.right)));
                                  });
    std::set<std::size_t> lengths;
    for (const Probe& probe : probes) {
      const Tokens list = list_in(probe.right);
      lengths.insert(list.size());
      Texts outputs{with_tokens_set(probe.right, list, list.front()),
                    with_tokens_set(probe.right, list, list.back())};
      if (are_permutations) {
        outputs.push_back(with_tokens_set(probe.right, {list.front()}, list[1]));
        outputs.push_back(with_tokens_set(probe.right, {list.back()}, list[list.size() - 2]));
      }
      if (!accepts_any(probe, outputs)) return true;
    }
    // A few numbers of a fixed count are rather a point or a triple than a set.
    const bool are_sets =
        are_permutations ||
        (lengths.size() > 1 &&
         std::ranges::all_of(probes, [&](const Probe& probe) { return bounds_list(probe); }));
    if (are_sets && !is_declared_right(repeats))
      report(false, probes, "a number twice in a list that has none twice in any answer");
    return true;
  }

  bool leave_range() {
    // Contestants print a wrong index all the time, and must not get JE for it.
    fault_level_ = Finding::Level::kError;
    const Probes probes = probes_where([](const std::string& answer) {
      return !says_impossible(trim(answer)) && !list_in(answer).empty();
    });
    if (probes.empty()) return false;
    const auto takes_any_value = [&](const Probe& probe, const Tokens& tokens) {
      // Both are tried, since either may crash it.
      const bool takes_high =
          accepts(probe, with_tokens_set(probe.right, tokens, std::to_string(kFarOut)));
      const bool takes_low =
          accepts(probe, with_tokens_set(probe.right, tokens, std::to_string(-kFarOut)));
      return takes_high && takes_low;
    };
    const bool are_indices = std::ranges::any_of(probes, [](const Probe& probe) {
      const std::vector<long long> values = values_of(list_in(probe.right));
      return is_numbering(values) && !std::ranges::is_sorted(values);
    });
    for (const Probe& probe : probes) {
      const Tokens list = list_in(probe.right);
      const bool takes_one = takes_any_value(probe, {list.back()});
      if (!(takes_one && are_indices) && !takes_any_value(probe, list)) return true;
    }
    const auto is_far_out = [](const std::string& output) {
      return std::ranges::any_of(values_of(answer_tokens(output)), [](long long value) {
        return value > kFarOut / 2 || value < -kFarOut / 2;
      });
    };
    // With one test, nothing could show that the checker heeds its input.
    const bool is_telling = are_indices || (probes.size() > 1 && !heeds_input(probes));
    if (is_telling && !is_declared_right(is_far_out) &&
        std::ranges::none_of(probes, is_far_out, &Probe::right))
      report(false, probes,
             fmt::format("both {} and {} in place of the answer's numbers", kFarOut, -kFarOut));
    return true;
  }

  const CheckTarget& target_;
  const evaluate::Evaluator& evaluator_;
  CheckReport& check_;
  std::vector<evaluate::PreparedTest> tests_;  // that are small enough, each input once
  Texts declared_right_;
  Finding::Level fault_level_ = Finding::Level::kWarning;
  std::optional<Finding> fault_;  // of the attack that is under way
};

}  // namespace

std::size_t attack_checker(const CheckTarget& target, const evaluate::Evaluator& evaluator,
                           CheckReport& check) {
  return CheckerAttacker(target, evaluator, check).run();
}

}  // namespace judge::verify
