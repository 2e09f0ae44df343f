#include "stress/input_numbers.hpp"

#include "input/arithmetic.hpp"

namespace judge::stress {

InputNumbers::InputNumbers(const Problem& problem, std::string text) : text_(std::move(text)) {
  if (!problem.authoring.description) {
    tokens_ = tokens_of(text_, problem.judging.function() != nullptr);
    std::erase_if(tokens_, [](const Token& token) { return !token.number; });
  } else if (auto values = input::parse_input(*problem.authoring.description, text_)) {
    description_ = problem.authoring.description;
    values_ = std::move(*values);
    Sites sites = sites_of(*description_, values_);
    scalars_ = std::move(sites.bounds);
    scalars_.insert(scalars_.end(), sites.scalars.begin(), sites.scalars.end());
  }
}

input::Int InputNumbers::get(std::size_t place) const {
  return description_ ? scalars_[place].get() : tokens_[place].number.value_or(0);
}

input::IntRange InputNumbers::limits(std::size_t place) const {
  if (description_) return scalars_[place].limits();
  // A guess, for the validator to judge: the usual limit that is next above its neighbours.
  input::IntRange guess{0, 1'000'000'000};
  for (const std::size_t other : alike(place)) {
    if (get(other) > guess.most || get(other) < -guess.most) guess.most = 1'000'000'000'000'000'000;
    if (get(other) < 0) guess.least = -1;
  }
  return {guess.least * guess.most, guess.most};
}

void InputNumbers::set(std::size_t place, input::Wide number) {
  if (description_) return scalars_[place].set(number);
  const input::IntRange range = limits(place);
  tokens_[place].number = input::clamp_to(number, range.least, range.most);
}

void InputNumbers::write_last(std::size_t place, const std::u32string& word, bool is_whole) {
  if (!description_ ||
      word.find_first_not_of(scalars_[place].node->alphabet) != std::u32string::npos)
    return;
  std::u32string& text = scalars_[place].element->text;
  text.replace(is_whole ? 0 : scalars_[place].letter, is_whole ? text.size() : word.size(), word);
}

input::Int InputNumbers::unit(std::size_t place) const {
  return description_ ? static_cast<input::Int>(input::power_of_ten(scalars_[place].node->decimals))
                      : 1;
}

std::vector<std::size_t> InputNumbers::alike(std::size_t place) const {
  std::vector<std::size_t> places;
  for (std::size_t other = 0; other < size(); ++other) {
    if (description_ ? scalars_[other].node == scalars_[place].node
                     : tokens_[other].line == tokens_[place].line)
      places.push_back(other);
  }
  return places;
}

std::size_t InputNumbers::pick(input::Random& random) const {
  // The ends of an input matter more: a target comes first, and the last step decides.
  const auto any = [&] {
    if (!random.one_in(3)) return random.below(size());
    const std::size_t inwards = random.skewed_below(size());
    return random.one_in(2) ? inwards : size() - 1 - inwards;
  };
  const std::size_t one = any();
  const std::size_t other = any();
  // The first token is most often a count.
  if (!description_) return one == 0 ? other : one;
  return limits(one).width() >= limits(other).width() ? one : other;
}

std::string InputNumbers::text() {
  if (description_) return fit_to_description(*description_, values_);
  std::string changed;
  std::size_t done = 0;
  for (const Token& token : tokens_) {
    changed.append(text_, done, token.bytes.first - done);
    changed += std::to_string(token.number.value_or(0));
    done = token.bytes.first + token.bytes.count;
  }
  return changed.append(text_, done);
}

}  // namespace judge::stress
