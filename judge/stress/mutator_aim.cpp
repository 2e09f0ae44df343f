// Solves for a comparison. Its gap is mostly a linear function of a number in the input, perhaps
// modulo a constant, so two runs show where it is 0. Where it is not linear, more runs close in.

#include <cmath>

#include "input/arithmetic.hpp"
#include "stress/input_numbers.hpp"
#include "stress/mutator.hpp"

namespace judge::stress {
namespace {

using input::Int;
using input::Wide;

constexpr unsigned kMostMoves = 12;
constexpr Int kLeastModulus = 100;

Wide rounded(Operand number) {
  return static_cast<Wide>(std::round(std::clamp<Operand>(number, -1e30, 1e30)));
}

/// What one number has no room for goes to the others like it.
void shift_by(InputNumbers& numbers, std::size_t place, Wide change, input::Random& random) {
  std::vector<std::size_t> places = numbers.alike(place);
  random.shuffle(places);
  places.insert(places.begin(), place);
  for (const std::size_t each : places) {
    const Wide before = numbers.get(each);
    numbers.set(each, before + change);
    change -= numbers.get(each) - before;
  }
}

/// The number within the limits at which a gap that is linear modulo a prime comes to 0.
std::optional<Int> solve_modulo(Int prime, Int at, Wide run, Wide gap, Wide rise,
                                const input::IntRange& limits) {
  const auto residue = [&](Wide number) {
    return static_cast<Int>(input::excess_of(number, prime, 0));
  };
  if (residue(rise) == 0) return std::nullopt;
  const Int inverse = input::power_mod(residue(rise), prime - 2, prime);
  const Int step =
      input::multiply_mod(input::multiply_mod(residue(gap), residue(run), prime), inverse, prime);
  const Wide root = Wide{limits.least} + residue(Wide{at} - step - limits.least);
  return root <= limits.most ? std::optional(static_cast<Int>(root)) : std::nullopt;
}

}  // namespace

Candidate Mutator::aim(const Case& origin, const Comparison& comparison,
                       input::Random& random) const {
  InputNumbers numbers(problem_, origin.input);
  if (numbers.size() == 0) return {mutate(origin, random)};
  const bool is_of_last =
      comparison.closest.gap() == 0 || (comparison.last.gap() != 0 && !random.one_in(3));
  const Operands& operands = is_of_last ? comparison.last : comparison.closest;
  std::size_t place = numbers.pick(random);
  Wide sign = random.one_in(2) ? 1 : -1;
  // An operand that is in the input as it stands is the likeliest to come from there.
  for (std::size_t tries = random.one_in(2) ? 2 * numbers.size() : 0; tries > 0; --tries) {
    const std::size_t other = random.below(numbers.size());
    const Operand number = static_cast<Operand>(numbers.get(other)) / numbers.unit(other);
    if (number != operands.left && number != operands.right) continue;
    place = other;
    sign = number == operands.left ? -1 : 1;
    break;
  }
  const Int from = numbers.get(place);
  const Wide nudge = random.one_in(2) ? 0 : random.within({-1, 1});
  Wide change = sign * rounded(operands.gap() * numbers.unit(place)) + nudge;
  const bool spills = random.one_in(4);
  // A whole gap may lead out of range, or past where the slope changes; a step shows the slope.
  if (!spills && (change == 0 || random.one_in(3)))
    change = from < numbers.limits(place).most ? 1 : -1;
  spills ? shift_by(numbers, place, change, random) : numbers.set(place, from + change);
  if (!spills && numbers.get(place) == from) numbers.set(place, from - change);
  Candidate candidate{{.input = numbers.text(), .model = origin.model, .is_hostile = true}};
  if (!spills) candidate.probe = {comparison.site, is_of_last, place, from, operands.gap()};
  return candidate;
}

std::vector<Candidate> Mutator::follow(const Candidate& probed, const Feedback& feedback,
                                       input::Random& random) const {
  const Comparison* comparison = probed.probe ? feedback.find(probed.probe->site) : nullptr;
  if (comparison == nullptr) return {};
  const Probe& probe = *probed.probe;
  InputNumbers numbers(problem_, probed.test.input);
  const Operand gap = (probe.is_of_last ? comparison->last : comparison->closest).gap();
  if (probe.place >= numbers.size() || probe.moves == kMostMoves || gap == probe.gap) return {};
  const Int at = numbers.get(probe.place);
  const input::IntRange limits = numbers.limits(probe.place);
  const Wide run = Wide{at} - probe.from;
  if (run == 0) return {};
  std::vector<Candidate> next;
  const auto move_to = [&](Wide number, bool goes_on) {
    numbers.set(probe.place, number);
    if (numbers.get(probe.place) == at) return;
    next.push_back({{.input = numbers.text(), .model = probed.test.model, .is_hostile = true}});
    if (goes_on)
      next.back().probe = {probe.site, probe.is_of_last, probe.place, at, gap, probe.moves + 1};
  };
  const Wide root = at - rounded(gap * static_cast<Operand>(run) / (gap - probe.gap));
  const bool is_closing_in = probe.moves < 2 || std::abs(gap) < std::abs(probe.gap);
  if (root == at) {
    // The compiler may have turned "at least m" into "more than m-1".
    for (const int side : {-1, 1}) move_to(Wide{at} + side, false);
  } else if (is_closing_in && at == (root > at ? limits.most : limits.least)) {
    next.push_back(aim(probed.test, *comparison, random));
    if (auto& other = next.back().probe) other->moves = probe.moves + 1;
  } else if (is_closing_in) {
    move_to(root, true);
  }
  for (const Int modulus : dictionary_.numbers) {
    if (probe.moves > 0 || gap == 0) break;
    if (modulus < kLeastModulus || std::abs(gap) > modulus || !input::is_prime(modulus)) continue;
    if (const auto solved =
            solve_modulo(modulus, at, run, rounded(gap), rounded(gap - probe.gap), limits))
      move_to(*solved, false);
  }
  return next;
}

}  // namespace judge::stress
