#include "stress/input_source.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "stress/changes.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kLotsPerCycle = 8;
constexpr std::size_t kRunsPerLot = 32;
constexpr std::size_t kMostCallsPerLot = 4096;
constexpr std::size_t kMostChangesPerLot = 512;
constexpr std::size_t kKinPerCase = 16;
constexpr std::size_t kMediumLot = 6;
constexpr Bytes kLotBytes = 512 * kKiB;
constexpr Bytes kMediumLotBytes = 32 * kKiB;
constexpr Bytes kSmallTest = 2 * kKiB;
constexpr Bytes kLargestChanged = 4 * kMiB;
constexpr unsigned kFirstFreeDraw = 13;  // earlier places in a series have set sizes and values

/// Small inputs are measured from here, so that sizes vary even where none may be under 5.
std::size_t least_size_of(const InputDescription& description) {
  input::Wide least = 0;
  input::for_each_node(description.nodes, [&](const input::Node& node) {
    if (node.is_size) least = std::max(least, description.hulls[node.range.id].least);
  });
  return static_cast<std::size_t>(std::min<input::Wide>(least, 8));
}

/// Whether nearly all its values are alike. There are few such inputs, and they soon repeat.
bool is_monotonous(std::string_view text) {
  std::array<std::size_t, 256> counts{};
  std::size_t all = 0;
  for (const char symbol : text) {
    if (is_space(symbol) || symbol == ',' || symbol == '[' || symbol == ']') continue;
    ++counts[static_cast<unsigned char>(symbol)];
    ++all;
  }
  return all > 16 && std::ranges::max(counts) * 8 > all * 7;
}

}  // namespace

/// Gathers different inputs until it has been offered enough of them, or holds enough bytes.
class Supply::Lot {
 public:
  Lot(std::size_t place, std::size_t offers, Bytes bytes)
      : place_(place), offers_(offers), bytes_(bytes) {}

  [[nodiscard]] std::size_t place() const { return place_; }
  [[nodiscard]] bool is_full() const { return offers_ == 0 || bytes_ == 0; }
  void limit(std::size_t offers) { offers_ = std::min(offers_, offers); }

  void offer(std::optional<std::string> input, const Test* model) {
    --offers_;
    if (!input || !seen_.insert(*input).second) return;
    bytes_ -= std::min<Bytes>(bytes_, input->size());
    cases_.push_back({.input = std::move(*input), .model = model});
  }

  [[nodiscard]] std::vector<Case> take() { return std::move(cases_); }

 private:
  std::size_t place_;
  std::size_t offers_;
  Bytes bytes_;
  std::unordered_set<std::string> seen_;
  std::vector<Case> cases_;
};

Supply::Supply(const Problem& problem, Context& context, const TestBuilder& builder,
               const PreparedProblem& prepared, const std::vector<Setting>& settings,
               Secrecy secrecy)
    : problem_(problem), context_(context), programs_(builder.programs()), settings_(settings) {
  for (std::size_t group = 0; group < prepared.tests.size(); ++group) {
    for (std::size_t i = 0; i < prepared.tests[group].size(); ++i)
      tests_.push_back({&problem.judging.groups[group].tests[i], &prepared.tests[group][i],
                        problem.judging.groups[group].sample});
  }
  std::ranges::stable_sort(tests_, {}, [](const Known& known) { return known.data->input.size(); });
  std::set<std::pair<std::string, std::vector<std::string>>> commands;
  for (const Known& known : tests_) {
    const auto* call = std::get_if<GeneratorCall>(&known.test->input);
    if (call != nullptr && !call->unseeded.empty() &&
        commands.emplace(call->generator, call->unseeded).second)
      seeded_.push_back(known);
  }
  if (secrecy == Secrecy::kKeepsTestsSecret)
    std::erase_if(tests_, [](const Known& known) { return !known.is_sample; });
  Bytes bytes = 0;
  for (const Known& known : tests_) {
    bytes += known.data->input.size();
    if (test_lots_.empty() || bytes > kMediumLotBytes || test_lots_.back().size() == kRunsPerLot ||
        test_lots_.back()[0].test->settings != known.test->settings) {
      test_lots_.emplace_back(&known, 0);
      bytes = known.data->input.size();
    }
    test_lots_.back() = {test_lots_.back().data(), test_lots_.back().size() + 1};
  }
  // With a description their number is odd, so that each source gets every place in a cycle.
  if (problem.authoring.description) turns_.assign(seeded_.empty() ? 4 : 5, Source::kDescription);
  if (!seeded_.empty()) turns_.push_back(Source::kGenerators);
  if (can_validate(problem) && !tests_.empty()) turns_.push_back(Source::kChanges);
  if (turns_.empty())
    throw InputError(problem.name +
                     " has no source of new inputs but its hidden tests; add a sample, or describe "
                     "the inputs under \"input\"");
}

std::size_t Supply::lot_size(std::size_t place) const {
  // A bug that is common should not wait for a large lot.
  const std::size_t doublings = std::min<std::size_t>(place / 2, 16);
  return problem_.judging.function() ? std::min(kRunsPerLot << doublings, kMostCallsPerLot)
                                     : kRunsPerLot;
}

std::vector<Case> Supply::lot(std::uint64_t seed, std::size_t place, bool only_small) const {
  const std::size_t cycle = place / kLotsPerCycle;
  const std::size_t phase = place % kLotsPerCycle;
  const Scale scale = phase == 7 ? Scale::kLarge : phase == 5 ? Scale::kMedium : Scale::kSmall;
  if (only_small && scale != Scale::kSmall) return {};
  Lot lot(place, lot_size(place), scale == Scale::kMedium ? kMediumLotBytes : kLotBytes);
  if (scale != Scale::kSmall) lot.limit(scale == Scale::kLarge ? 1 : kMediumLot);
  input::Random random(input::scramble(seed) + place);
  const Source source = turns_[(place + (turns_.size() == 2 ? cycle : 0)) % turns_.size()];
  if (phase == 3 && cycle < test_lots_.size() && !only_small) {
    add_tests(lot, test_lots_[cycle]);
  } else if (source == Source::kDescription) {
    draw(lot, scale, random);
  } else if (source == Source::kGenerators) {
    generate(lot, scale, random);
  } else {
    change(lot, scale, random);
  }
  return lot.take();
}

std::vector<Case> Supply::neighbours(const Case& origin, std::uint64_t seed,
                                     std::size_t place) const {
  if (!can_validate(problem_)) return {};
  Lot lot(place, std::min(lot_size(place), kMostChangesPerLot), kLotBytes);
  input::Random random(input::scramble(~seed) + place);
  while (!lot.is_full()) lot.offer(vary(problem_, origin.input, random), origin.model);
  return lot.take();
}

std::vector<Case> Supply::kin(const std::vector<Case>& valid, std::uint64_t seed,
                              std::size_t place) const {
  Lot lot(place, lot_size(place), kLotBytes);
  input::Random random(input::scramble(seed + 1) - place);
  for (const Case& test : valid) {
    if (!problem_.authoring.description || lot.is_full()) break;
    if (test.input.size() > kSmallTest || is_monotonous(test.input)) continue;
    for (std::string& text :
         rearrange(*problem_.authoring.description, test.input, kKinPerCase, random)) {
      if (!lot.is_full() && text != test.input) lot.offer(std::move(text), test.model);
    }
  }
  return lot.take();
}

std::string Supply::input_of(const Known& known) const {
  return known.data->input.read();
}

void Supply::add_tests(Lot& lot, std::span<const Known> tests) const {
  for (const Known& known : tests) lot.offer(input_of(known), known.test);
}

const Supply::Known& Supply::pick(const std::vector<Known>& by_size, Scale scale,
                                  input::Random& random) {
  const std::size_t small = std::ranges::count_if(
      by_size, [](const Known& known) { return known.data->input.size() <= kSmallTest; });
  if (scale == Scale::kSmall) return by_size[random.below(std::max<std::size_t>(small, 1))];
  const std::size_t first = std::min(small, by_size.size() - 1);
  return by_size[first + random.below(by_size.size() - first)];
}

void Supply::draw(Lot& lot, Scale scale, input::Random& random) const {
  const Setting& setting = settings_[random.one_in(2) ? 0 : random.below(settings_.size())];
  const auto& choices = setting.descriptions;
  const Description& narrowed = choices[random.one_in(2) ? 0 : random.below(choices.size())];
  // The tiniest inputs are few, and the first lots have had most of them.
  const std::size_t least = least_size_of(*problem_.authoring.description) +
                            std::min<std::size_t>(lot.place() / kLotsPerCycle, 2);
  while (!lot.is_full()) {
    DrawOptions options{.seed = random.bits(), .index = kFirstFreeDraw};
    if (scale == Scale::kSmall) {
      options.size_budget =
          least + random.one_of(std::array<std::size_t, 12>{1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 9, 14});
    } else if (scale == Scale::kMedium) {
      options.size_budget = 16 + random.skewed_below(2000);
    } else {
      options.index = static_cast<unsigned>(lot.place() / kLotsPerCycle) % (2 * kFirstFreeDraw);
    }
    try {
      std::optional<std::string> text = draw_input(narrowed, options);
      const bool is_choosy = scale == Scale::kSmall && lot.place() >= kLotsPerCycle;
      if (is_choosy && is_monotonous(*text) && !random.one_in(4)) text.reset();
      lot.offer(std::move(text), setting.model);
    } catch (const InputError&) {
      // No input of this size can be drawn, and finding that out is slow.
      lot.limit(kMediumLot);
      lot.offer(std::nullopt, nullptr);
    }
  }
}

void Supply::generate(Lot& lot, Scale scale, input::Random& random) const {
  const Known& known = pick(seeded_, scale, random);
  const auto& call = std::get<GeneratorCall>(known.test->input);
  const Program& generator = programs_.program(problem_.authoring.generators.at(call.generator));
  for (lot.limit(kRunsPerLot); !lot.is_full();) {
    const std::string seed = std::to_string(1 + random.below(0x7fff'ffff));
    std::vector<std::string> arguments = call.unseeded;
    for (std::string& word : arguments) word = replace_all(word, "{seed}", seed);
    const auto made =
        context_.executor.run(generator.action(setter_limits(problem_.judging.limits), arguments));
    if (!ended_well(made.run)) lot.limit(1);
    lot.offer(ended_well(made.run) ? std::optional(made.output.read()) : std::nullopt, known.test);
  }
}

void Supply::change(Lot& lot, Scale scale, input::Random& random) const {
  const Test* model = pick(tests_, scale, random).test;
  lot.limit(kMostChangesPerLot);
  while (!lot.is_full()) {
    const Known& known = pick(tests_, scale, random);
    const bool fits =
        known.test->settings == model->settings && known.data->input.size() <= kLargestChanged;
    lot.offer(fits ? std::optional(vary(problem_, input_of(known), random)) : std::nullopt, model);
  }
}

}  // namespace judge::stress
