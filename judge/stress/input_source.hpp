#pragma once

#include <span>
#include <vector>

#include "evaluate/test_builder.hpp"
#include "input/random.hpp"
#include "stress/settings.hpp"

namespace judge::stress {

/// Where new inputs come from: the description, seeded generators, and the tests as they are and
/// with small changes. Thread-safe.
class InputSource {
 public:
  InputSource(const Problem& problem, evaluate::Context& context,
              const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
              const std::vector<Setting>& settings, Secrecy secrecy);

  /// The batch at this place in the seed's series. Its cases differ from each other and share their
  /// settings, and some may be invalid. With `only_small`, a batch of larger inputs is empty.
  [[nodiscard]] std::vector<Case> batch(std::uint64_t seed, std::size_t place,
                                        bool only_small = false) const;

  /// A batch of small changes to `origin`; empty if nothing could validate them.
  [[nodiscard]] std::vector<Case> neighbours(const Case& origin, std::uint64_t seed,
                                             std::size_t place) const;

  /// Rearrangements of those small `valid` cases that are not monotonous. Where validators reject
  /// most draws, what they let through is mostly plain; these keep the density of the others.
  [[nodiscard]] std::vector<Case> rearrangements(const std::vector<Case>& valid, std::uint64_t seed,
                                                 std::size_t place) const;

 private:
  enum class Method { kDescription, kGenerators, kChanges };
  enum class Scale { kSmall, kMedium, kLarge };

  using KnownTest = evaluate::PreparedTest;
  class BatchBuilder;

  void draw(BatchBuilder& batch, Scale scale, input::Random& random) const;
  void generate(BatchBuilder& batch, Scale scale, input::Random& random) const;
  void change(BatchBuilder& batch, Scale scale, input::Random& random) const;
  [[nodiscard]] std::size_t batch_size(std::size_t place) const;
  [[nodiscard]] static const KnownTest& pick(const std::vector<KnownTest>& by_size, Scale scale,
                                             input::Random& random);

  const Problem& problem_;
  evaluate::Context& context_;
  const evaluate::SetterPrograms& programs_;
  const std::vector<Setting>& settings_;
  std::vector<KnownTest> tests_;   // the smallest first
  std::vector<KnownTest> seeded_;  // likewise, one for each command
  std::vector<std::span<const KnownTest>> test_batches_;
  std::vector<Method> methods_;
};

}  // namespace judge::stress
