#pragma once

#include <span>
#include <vector>

#include "evaluate/test_builder.hpp"
#include "input/random.hpp"
#include "stress/settings.hpp"

namespace judge::stress {

/// A generator's command with {seed} in it, if the test has one or can be given one.
[[nodiscard]] std::optional<GeneratorCall> seeded_command(const Test& test);

/// Where new inputs come from: the description, seeded generators, and the tests as they are and
/// with small changes. Thread-safe.
class InputSource {
 public:
  InputSource(const Problem& problem, execute::Executor& executor,
              const evaluate::TestBuilder& builder, const evaluate::PreparedProblem& prepared,
              const std::vector<Setting>& settings, Secrecy secrecy);

  /// The batch at this place in the seed's series. Its cases differ from each other and share their
  /// settings, and some may be invalid. With `only_small`, a batch of larger inputs is empty.
  [[nodiscard]] std::vector<Case> batch(std::uint64_t seed, std::size_t place,
                                        bool only_small = false) const;

  /// Whether batch() and generated() have anything.
  [[nodiscard]] bool has_batches() const { return !methods_.empty() || !test_batches_.empty(); }
  [[nodiscard]] bool has_generators() const { return !commands_.empty(); }

  /// How many batches there are: only those of the tests, if nothing can make new ones.
  [[nodiscard]] std::size_t batch_count() const {
    return methods_.empty() ? test_batches_.size() : SIZE_MAX;
  }

  /// The output of one run of a generator, if it succeeds.
  [[nodiscard]] std::vector<Case> generated(std::uint64_t seed, std::size_t place) const;

  /// One from any source, for a search to start from.
  [[nodiscard]] std::optional<Case> small_case(input::Random& random) const {
    return one_case(Scale::kSmall, random);
  }
  [[nodiscard]] std::optional<Case> large_case(input::Random& random) const {
    return one_case(Scale::kLarge, random);
  }

  /// A batch of small changes to `origin`; empty if nothing could validate them.
  [[nodiscard]] std::vector<Case> neighbours(const Case& origin, std::uint64_t seed,
                                             std::size_t place) const;

  /// Rearrangements of those small `valid` cases that are not monotonous. Where validators reject
  /// most draws, what they let through is mostly plain; these keep the density of the others.
  [[nodiscard]] std::vector<Case> rearrangements(const std::vector<Case>& valid, std::uint64_t seed,
                                                 std::size_t place) const;

 private:
  enum class Method { kDescription, kChanges };
  enum class Scale { kSmall, kMedium, kLarge };

  using KnownTest = evaluate::PreparedTest;
  class BatchBuilder;

  struct Command {
    GeneratorCall call;
    const Test* model = nullptr;  // null for one from the command line
    Bytes size = 0;               // of its test
  };

  void draw(BatchBuilder& batch, Scale scale, input::Random& random) const;
  [[nodiscard]] std::optional<Case> generate(const Command& command, std::uint64_t seed,
                                             input::Random& random, bool must_succeed) const;
  [[nodiscard]] std::optional<Case> one_case(Scale scale, input::Random& random) const;
  void change(BatchBuilder& batch, Scale scale, input::Random& random) const;
  [[nodiscard]] std::size_t batch_size(std::size_t place) const;

  const Problem& problem_;
  execute::Executor& executor_;
  const evaluate::SetterPrograms& programs_;
  const std::vector<Setting>& settings_;
  std::vector<KnownTest> tests_;   // the smallest first
  std::vector<Command> commands_;  // likewise
  std::vector<std::span<const KnownTest>> test_batches_;
  std::vector<Method> methods_;
};

}  // namespace judge::stress
