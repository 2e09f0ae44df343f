#include "stress/changes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/authoring.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kDigitsOfANumber = 19;  // a longer run of them is a string
constexpr std::size_t kMostTriedInFull = 256;
constexpr std::size_t kSampledSpans = 8;

int distance_of(char symbol) {
  if (is_digit(symbol)) return symbol - '0';
  if (is_letter(symbol)) return lower_case(symbol) - 'a';
  return symbol == '.' ? 0 : 1;
}

}  // namespace

std::vector<Change> reductions_of(const Problem& problem, const std::string& text) {
  if (problem.authoring.description) return value_reductions(problem.authoring.description, text);
  if (!can_validate(problem)) return {};
  return text_reductions(text, problem.judging.function() != nullptr);
}

std::string vary(const Problem& problem, const std::string& text, input::Random& random) {
  return problem.authoring.description
             ? vary_values(*problem.authoring.description, text, random)
             : vary_text(text, problem.judging.function() != nullptr, random);
}

Complexity complexity_of(std::string text) {
  Complexity complexity{.length = text.size()};
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    long double number = 0;
    for (; end < text.size() && is_digit(text[end]); ++end) {
      if (end - at < kDigitsOfANumber) number = number * 10 + (text[end] - '0');
    }
    if (end > at && end - at <= kDigitsOfANumber) {
      ++complexity.items;
      complexity.magnitude += number;
      at = end;
      continue;
    }
    for (end = std::max(end, at + 1); at < end; ++at) {
      if (is_space(text[at]) || text[at] == ',') continue;
      if (text[at] != '-' || !is_digit(text[at + 1])) ++complexity.items;
      complexity.magnitude += distance_of(text[at]);
    }
  }
  complexity.text = std::move(text);
  return complexity;
}

std::vector<Span> spans_within(std::size_t size) {
  std::vector<Span> spans;
  for (std::size_t count = size; count > 0; count = count == 3 ? 2 : count / 2) {
    // Two neighbours may only go together, as brackets do, wherever they stand.
    std::size_t step = count == 2 && size <= 16 ? 1 : count;
    if (size > kMostTriedInFull) step = std::max(step, size / kSampledSpans);
    for (std::size_t end = size; end >= count; end -= std::min(step, end))
      spans.push_back({end - count, count});
  }
  return spans;
}

std::vector<input::Int> steps_from(input::Int goal, input::Int number) {
  std::vector<input::Int> steps;
  for (input::Wide left = input::Wide{number} - goal; left != 0; left /= 2)
    steps.push_back(static_cast<input::Int>(number - left));
  // Most often a tiny number will do, and halving is slow to get there.
  if (steps.size() > 3) {
    const input::Int way = number > goal ? 1 : -1;
    steps.insert(steps.begin() + 1, {goal + way, goal + 2 * way});
  }
  return steps;
}

}  // namespace judge::stress
