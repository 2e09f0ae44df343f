// Up to three stretches, each of a few interleaved progressions. The same seeds give the same shape
// at any length, so a pattern that is costly on a small input can be grown.

#include <numeric>

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

Int pick_level(const RowRequest& request, Random& random) {
  const IntRange& limits = request.limits;
  const std::uint64_t fraction = random.bits() >> 44;
  const Wide nudge = random.within({-1, 1});
  const Wide constant =
      request.dictionary.numbers.empty()
          ? 0
          : request.dictionary.numbers[fraction % request.dictionary.numbers.size()];
  const std::array<Wide, 12> levels{limits.least,
                                    limits.least,
                                    limits.least,
                                    limits.most,
                                    limits.most,
                                    Wide{limits.least} + 1,
                                    Wide{limits.most} - 1,
                                    nudge,
                                    limits.least + limits.width() / 2 + nudge,
                                    limits.least + (limits.width() * fraction >> 20),
                                    limits.least + (limits.width() * fraction >> 20),
                                    constant + nudge};
  return clamp_to(random.one_of(levels), limits.least, limits.most);
}

class Progression {
 public:
  Progression(const RowRequest& request, Random& random)
      : limits_(request.limits),
        start_(pick_level(request, random)),
        goal_(pick_level(request, random)),
        step_(random.one_in(2) ? 1 : 2 + static_cast<Int>(random.skewed_below(64))),
        motion_(random.one_in(3) || (limits_.width() <= 4 && random.one_in(2))
                    ? Motion::kStill
                    : static_cast<Motion>(random.below(kMotions))) {}

  [[nodiscard]] Int at(Int place, Int count, Random& noise) const {
    const Int inwards = Wide{start_} - limits_.least < limits_.width() / 2 ? 1 : -1;
    switch (motion_) {
      case Motion::kStill:
        return start_;
      case Motion::kSteps:
      case Motion::kTeeth:
        if (motion_ == Motion::kTeeth) place %= integer_root(count, 2) + 1;
        return wrapped(start_ + Wide{place} * step_ * inwards);
      case Motion::kAcross:
        return wrapped(start_ + Wide{inwards} * (limits_.width() - 1) * place / count);
      case Motion::kToGoal:
        return wrapped(start_ + (Wide{goal_} - start_) * place / count);
      case Motion::kToStart:
        return wrapped(start_ + Wide{count - 1 - place} * step_ * inwards);
      case Motion::kDoubling:
        return clamp_to(Wide{1} << std::min<Int>(place, 63), limits_.least, limits_.most);
      case Motion::kNear:
        return wrapped(start_ + Wide{inwards} * noise.within({0, step_}));
      case Motion::kEither:
        return noise.one_in(1 + static_cast<int>(step_)) ? goal_ : start_;
      default:
        return noise.within(limits_);
    }
  }

 private:
  enum class Motion {
    kStill,
    kSteps,
    kTeeth,
    kAcross,
    kToGoal,
    kToStart,
    kDoubling,
    kNear,
    kEither,
    kAny
  };
  static constexpr int kMotions = static_cast<int>(Motion::kAny) + 1;

  [[nodiscard]] Int wrapped(Wide number) const {
    if (number >= limits_.least && number <= limits_.most) return static_cast<Int>(number);
    return static_cast<Int>(limits_.least + excess_of(number, limits_.width(), limits_.least));
  }

  IntRange limits_;
  Int start_;
  Int goal_;
  Int step_;
  Motion motion_;
};

void add_stretch(const RowRequest& request, std::uint64_t seed, Int length, std::vector<Int>& row) {
  Random random(seed);
  std::vector<Progression> strands;
  for (int left = random.one_of(std::array{1, 1, 1, 1, 2, 2, 3}); left > 0; --left)
    strands.emplace_back(request, random);
  const Int period = std::ssize(strands);
  for (Int place = 0; place < length; ++place)
    row.push_back(strands[place % period].at(place / period, length / period + 1, request.random));
}

}  // namespace

std::vector<Int> pattern_row(const RowRequest& request) {
  Random layout(request.seeds[0]);
  // A share of 0 stands for one element.
  std::vector<Int> shares(layout.one_of(std::array<std::size_t, 5>{1, 1, 2, 2, 3}));
  for (Int& share : shares) share = layout.one_of(std::array<Int, 5>{0, 0, 1, 1, 3});
  ++shares[layout.below(shares.size())];
  const std::uint64_t finish = layout.below(12);
  const bool repeats_row = request.width > 0 && layout.one_in(2);
  const auto count = static_cast<Int>(repeats_row ? request.width : request.count);
  std::vector<Int> row;
  Int shares_left = std::reduce(shares.begin(), shares.end());
  Int ones_left = std::ranges::count(shares, 0);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Int room = count - std::ssize(row);
    const Int length =
        shares[i] == 0 ? 1 : std::max<Int>(room - ones_left, 0) * shares[i] / shares_left;
    add_stretch(request, request.seeds.at(i + 1), std::min(length, room), row);
    shares_left -= shares[i];
    ones_left -= shares[i] == 0 ? 1 : 0;
  }
  if (finish == 0) request.random.shuffle(row);
  if (finish == 1) std::copy_n(row.begin(), count / 2, row.rbegin());
  while (row.size() < request.count) row.push_back(row[row.size() - count]);
  return row;
}

}  // namespace judge::input
