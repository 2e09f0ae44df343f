#pragma once

#include <span>
#include <vector>

#include "evaluate/test_builder.hpp"
#include "input/random.hpp"
#include "stress/settings.hpp"

namespace judge::stress {

/// Where new inputs come from: the description, seeded generators, and the tests as they are and
/// with small changes. Thread-safe.
class Supply {
 public:
  Supply(const Problem& problem, Context& context, const TestBuilder& builder,
         const PreparedProblem& prepared, const std::vector<Setting>& settings, Secrecy secrecy);

  /// The lot at this place in the seed's series. Its cases differ from each other and share their
  /// settings, and some may be invalid. With `only_small`, a lot of larger inputs is empty.
  [[nodiscard]] std::vector<Case> lot(std::uint64_t seed, std::size_t place,
                                      bool only_small = false) const;

  /// A lot of small changes to `origin`; empty if nothing could validate them.
  [[nodiscard]] std::vector<Case> neighbours(const Case& origin, std::uint64_t seed,
                                             std::size_t place) const;

  /// Rearrangements of those small `valid` cases that are not monotonous. Where validators reject
  /// most draws, what they let through is mostly plain; these keep the density of the others.
  [[nodiscard]] std::vector<Case> kin(const std::vector<Case>& valid, std::uint64_t seed,
                                      std::size_t place) const;

 private:
  enum class Source { kDescription, kGenerators, kChanges };
  enum class Scale { kSmall, kMedium, kLarge };

  struct Known {
    const Test* test;
    const TestCase* data;
    bool is_sample;
  };

  class Lot;

  void add_tests(Lot& lot, std::span<const Known> tests) const;
  void draw(Lot& lot, Scale scale, input::Random& random) const;
  void generate(Lot& lot, Scale scale, input::Random& random) const;
  void change(Lot& lot, Scale scale, input::Random& random) const;
  [[nodiscard]] std::size_t lot_size(std::size_t place) const;
  [[nodiscard]] std::string input_of(const Known& known) const;
  [[nodiscard]] static const Known& pick(const std::vector<Known>& by_size, Scale scale,
                                         input::Random& random);

  const Problem& problem_;
  Context& context_;
  const SetterPrograms& programs_;
  const std::vector<Setting>& settings_;
  std::vector<Known> tests_;   // the smallest first
  std::vector<Known> seeded_;  // likewise, one for each command
  std::vector<std::span<const Known>> test_lots_;
  std::vector<Source> turns_;
};

}  // namespace judge::stress
