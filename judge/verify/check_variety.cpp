// Finds test sets that a program could nearly pass by always saying the same.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "verify/answer_text.hpp"
#include "verify/checks.hpp"

namespace judge::verify {
namespace {

constexpr std::size_t kLeastAnswersToJudge = 10;
constexpr double kDegenerateShare = 0.9;
/// One huge test of equal cases is no fault while the other tests vary.
constexpr std::size_t kMostWeightOfATest = 100;
constexpr std::size_t kMostValuesTallied = 1000;
constexpr std::size_t kMostVerdictWords = 3;
constexpr std::size_t kLongestTallied = 60;
constexpr Bytes kMostOfAnAnswerRead = 4 * kMiB;

/// How often each value is an answer.
class Tally {
 public:
  struct Share {
    std::string spelling;
    std::size_t count = 0;
    double weight = 0;
  };

  void add_test(const std::vector<std::string_view>& values) {
    const auto weight = static_cast<double>(std::min(values.size(), kMostWeightOfATest));
    count_ += values.size();
    weight_ += weight;
    // A value that nearly all cases have is among the first that a test shows.
    const std::size_t room = shares_.size() + kMostValuesTallied;
    for (const std::string_view value : values) {
      if (value.size() > kLongestTallied) continue;
      const std::string key = lower_case(value);
      if (shares_.size() == room && !shares_.contains(key)) continue;
      Share& share = shares_[key];
      if (share.count++ == 0) share.spelling = value;
      share.weight += weight / static_cast<double>(values.size());
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t distinct() const { return shares_.size(); }

  /// The value that nearly all have, if there is one.
  [[nodiscard]] const Share* dominant() const {
    constexpr double kRounding = 1e-6;
    if (count_ < kLeastAnswersToJudge) return nullptr;
    for (const auto& [key, share] : shares_) {
      if (static_cast<double>(share.count) + kRounding >=
              kDegenerateShare * static_cast<double>(count_) &&
          share.weight + kRounding >= kDegenerateShare * weight_)
        return &share;
    }
    return nullptr;
  }

  /// "12 YES against 13252 NO".
  [[nodiscard]] std::string describe(const Share& top) const {
    const std::size_t rest = count_ - top.count;
    if (rest == 0) return fmt::format("all {} answers are {}", count_, abbreviate(top.spelling));
    for (const auto& [key, share] : shares_) {
      if (&share != &top && share.count == rest)
        return fmt::format("the answers are {} {} against {} {}", rest, abbreviate(share.spelling),
                           top.count, abbreviate(top.spelling));
    }
    return fmt::format("{} of {} answers are {}", top.count, count_, abbreviate(top.spelling));
  }

 private:
  std::map<std::string, Share> shares_;
  std::size_t count_ = 0;
  double weight_ = 0;
};

/// What may each be the answer to one case or query.
std::vector<std::string_view> cases_in(std::string_view answer, const Signature* function) {
  if (function != nullptr) {
    const bool has_cases =
        function->is_class() || function->result().innermost().kind == TypeKind::kBool;
    std::vector<std::string_view> cases =
        has_cases ? answer_tokens(answer) : std::vector{trim(answer)};
    if (function->is_class()) std::erase(cases, "null");
    return cases;
  }
  std::vector<std::string_view> cases;
  for (std::string_view line : answer_lines(answer)) {
    line.remove_prefix(case_label(line).size());
    if (line.empty()) continue;
    const bool is_row =
        line.find(' ') != std::string_view::npos && says_yes_or_no(line.substr(0, line.find(' ')));
    const auto words = is_row ? answer_tokens(line) : std::vector<std::string_view>();
    if (is_row && std::ranges::all_of(words, says_yes_or_no)) {
      cases.insert(cases.end(), words.begin(), words.end());
    } else {
      // In "YES 3 1 2", as in two lines, the rest only proves the word.
      cases.push_back(is_row && integer_in(words.back()) ? words[0] : line);
    }
  }
  return cases;
}

/// Cases can be told apart in several ways, and no one of them fits every problem.
struct Tallies {
  Tally words;  // without the lines of numbers that follow a YES
  Tally cases;
  Tally tests;
  bool has_yes = false;

  void add(std::string_view answer, const Signature* function) {
    if (trim(answer).empty()) return;
    std::vector<std::string_view> values = cases_in(answer, function);
    cases.add_test(values);
    tests.add_test({values.size() == 1 ? values[0] : trim(answer)});
    std::erase_if(values, [](std::string_view value) {
      return !is_letter(value[0]) || std::ranges::any_of(value, is_digit);
    });
    words.add_test(values);
    has_yes = has_yes || std::ranges::any_of(values, [](std::string_view value) {
                return says_yes_or_no(value) && !says_impossible(value);
              });
  }

  /// A lone NO among numbers is only one of the answers, and any other lone word may be a heading.
  [[nodiscard]] bool are_words_the_answers() const {
    const Tally::Share* top = words.dominant();
    if (top == nullptr || words.distinct() > kMostVerdictWords) return false;
    if (!says_yes_or_no(top->spelling)) return false;
    return !says_impossible(top->spelling) || has_yes;
  }
};

}  // namespace

CheckReport check_variety(const CheckTarget& target) {
  const Judging& judging = target.problem.judging;
  if (!judging.has_plain_answers()) return {"variety", "there are no answers to count", false};
  Tallies tallies;
  std::set<std::string> inputs;
  for (const auto& [group, test, data] : target.tests()) {
    if (inputs.insert(data->input.hash()).second)
      tallies.add(data->answer.read(kMostOfAnAnswerRead), judging.function());
  }
  for (const Tally* tally : {&tallies.words, &tallies.cases, &tallies.tests}) {
    const Tally::Share* top = tally->dominant();
    if (top == nullptr || (tally == &tallies.words && !tallies.are_words_the_answers())) continue;
    // Where many outputs are right, the answer file need not be what makes a test hard.
    if (judging.checker && !says_impossible(top->spelling) && !says_yes_or_no(top->spelling))
      continue;
    CheckReport check{"variety", tally->describe(*top)};
    check.warn("degenerate-answers", abbreviate(top->spelling),
               check.summary +
                   ", so a solution that is wrong on the other cases may pass; add "
                   "tests that are built to have other answers");
    return check;
  }
  if (tallies.cases.count() < kLeastAnswersToJudge)
    return {"variety", "too few answers to tell", false};
  return {"variety", "no answer dominates"};
}

}  // namespace judge::verify
