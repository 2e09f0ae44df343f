#include "stress/input_source.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/authoring.hpp"
#include "stress/changes.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kBatchesPerCycle = 8;
constexpr std::size_t kSweptBatches = 3;  // the first, each one size larger than the one before
constexpr std::size_t kFirstRuns = 4;
constexpr std::size_t kRunsPerBatch = 32;
constexpr std::size_t kMostCallsPerBatch = 4096;
constexpr std::size_t kMostChangesPerBatch = 512;
constexpr std::size_t kRearrangementsPerCase = 16;
constexpr std::size_t kMediumBatch = 6;
constexpr Bytes kBatchBytes = 512 * kKiB;
constexpr Bytes kMediumBatchBytes = 32 * kKiB;
constexpr Bytes kSmallTest = 2 * kKiB;
constexpr Bytes kLargestChanged = 4 * kMiB;

/// Small inputs are measured from here, so that sizes vary even where none may be under 5.
std::size_t least_size_of(const input::InputDescription& description) {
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

template <typename Item, typename Size>
const Item& pick_by_size(const std::vector<Item>& by_size, bool is_small, const Size& size_of,
                         input::Random& random) {
  const std::size_t small =
      std::ranges::count_if(by_size, [&](const Item& item) { return size_of(item) <= kSmallTest; });
  if (is_small) return by_size[random.below(std::max<std::size_t>(small, 1))];
  const std::size_t first = std::min(small, by_size.size() - 1);
  return by_size[first + random.below(by_size.size() - first)];
}

Bytes input_size(const evaluate::PreparedTest& known) {
  return known.data->input.size();
}

}  // namespace

std::optional<GeneratorCall> seeded_command(const Test& test) {
  const auto* own = std::get_if<GeneratorCall>(&test.input);
  std::optional<GeneratorCall> call = own != nullptr ? *own : test.made_by;
  if (!call || !call->output_file.empty()) return std::nullopt;
  if (!call->for_search.empty()) call->unseeded = call->for_search;
  return call->unseeded.empty() ? std::nullopt : call;
}

/// Gathers different inputs until it has been offered enough of them, or holds enough bytes.
class InputSource::BatchBuilder {
 public:
  BatchBuilder(std::size_t place, std::size_t offers, Bytes bytes)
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

InputSource::InputSource(const Problem& problem, execute::Executor& executor,
                         const evaluate::TestBuilder& builder,
                         const evaluate::PreparedProblem& prepared,
                         const std::vector<Setting>& settings, Secrecy secrecy)
    : problem_(problem),
      executor_(executor),
      programs_(builder.programs()),
      settings_(settings),
      tests_(evaluate::list_tests(problem.judging, prepared.tests)) {
  std::erase_if(tests_, [](const KnownTest& known) { return known.test->name.empty(); });
  std::ranges::stable_sort(tests_, {}, input_size);
  std::set<std::pair<std::string, std::vector<std::string>>> seen;
  for (const KnownTest& known : tests_) {
    const auto call = seeded_command(*known.test);
    if (call && seen.emplace(call->generator, call->unseeded).second)
      commands_.push_back({*call, known.test, input_size(known)});
  }
  if (const auto& given = problem.authoring.given_generator) commands_ = {{*given}};
  if (secrecy == Secrecy::kKeepsTestsSecret)
    std::erase_if(tests_, [](const KnownTest& known) { return !known.group->sample; });
  Bytes bytes = 0;
  for (const KnownTest& known : tests_) {
    bytes += known.data->input.size();
    if (test_batches_.empty() || bytes > kMediumBatchBytes ||
        test_batches_.back().size() == kRunsPerBatch ||
        test_batches_.back()[0].test->settings != known.test->settings) {
      test_batches_.emplace_back(&known, 0);
      bytes = known.data->input.size();
    }
    test_batches_.back() = {test_batches_.back().data(), test_batches_.back().size() + 1};
  }
  // With a description their number is odd, so that each source gets every place in a cycle.
  if (problem.authoring.description) methods_.assign(4, Method::kDescription);
  if (can_validate(problem) && !tests_.empty()) methods_.push_back(Method::kChanges);
  if (methods_.empty() && commands_.empty())
    throw InputError(problem.name +
                     " has no source of new inputs but its hidden tests; add a sample, or describe "
                     "the inputs under \"input\"");
}

std::size_t InputSource::batch_size(std::size_t place) const {
  // A bug that is common should not wait for a large batch.
  const std::size_t doublings = std::min<std::size_t>(place / 2, 16);
  return problem_.judging.function() ? std::min(kRunsPerBatch << doublings, kMostCallsPerBatch)
                                     : std::min(kFirstRuns << doublings, kRunsPerBatch);
}

std::vector<Case> InputSource::batch(std::uint64_t seed, std::size_t place, bool only_small) const {
  const std::size_t cycle = place / kBatchesPerCycle;
  const std::size_t phase = place % kBatchesPerCycle;
  const Scale scale = phase == 7 ? Scale::kLarge : phase == 5 ? Scale::kMedium : Scale::kSmall;
  if (only_small && scale != Scale::kSmall) return {};
  BatchBuilder batch(place, batch_size(place),
                     scale == Scale::kMedium ? kMediumBatchBytes : kBatchBytes);
  if (scale != Scale::kSmall) batch.limit(scale == Scale::kLarge ? 1 : kMediumBatch);
  input::Random random(input::scramble(seed) + place);
  if (methods_.empty() || (phase == 3 && cycle < test_batches_.size() && !only_small)) {
    std::vector<Case> tests;
    for (const KnownTest& known : test_batches_.at(methods_.empty() ? place : cycle))
      tests.push_back({.input = known.data->input.read(), .model = known.test});
    return tests;
  }
  methods_[place % methods_.size()] == Method::kDescription ? draw(batch, scale, random)
                                                            : change(batch, scale, random);
  return batch.take();
}

std::vector<Case> InputSource::generated(std::uint64_t seed, std::size_t place) const {
  input::Random random(input::scramble(seed + 5) + place);
  const Command& command = place == 0 ? commands_[0]
                                      : pick_by_size(
                                            commands_, place % 8 != 7,
                                            [](const Command& each) { return each.size; }, random);
  // One from the command line counts its seeds up, as a loop in a shell would.
  const bool is_given = command.model == nullptr;
  std::optional<Case> test =
      generate(command, is_given ? seed + place : 1 + random.below(0x7fff'ffff), random,
               is_given && place == 0);
  return test ? std::vector{std::move(*test)} : std::vector<Case>();
}

std::optional<Case> InputSource::one_case(Scale scale, input::Random& random) const {
  BatchBuilder batch(kBatchesPerCycle, 1, kBatchBytes);
  if (problem_.authoring.description) {
    draw(batch, scale, random);
  } else if (!commands_.empty() && (tests_.empty() || random.one_in(4))) {
    const Command& command = pick_by_size(
        commands_, scale == Scale::kSmall, [](const Command& each) { return each.size; }, random);
    return generate(command, 1 + random.below(0x7fff'ffff), random, false);
  } else if (scale == Scale::kLarge && !tests_.empty()) {
    const KnownTest& known = tests_[tests_.size() - 1 - random.skewed_below(tests_.size())];
    return Case{.input = known.data->input.read(), .model = known.test};
  } else if (!tests_.empty()) {
    change(batch, scale, random);
  }
  std::vector<Case> cases = batch.take();
  return cases.empty() ? std::nullopt : std::optional(std::move(cases[0]));
}

std::vector<Case> InputSource::neighbours(const Case& origin, std::uint64_t seed,
                                          std::size_t place) const {
  if (!can_validate(problem_)) return {};
  BatchBuilder batch(place, std::min(batch_size(place), kMostChangesPerBatch), kBatchBytes);
  input::Random random(input::scramble(~seed) + place);
  while (!batch.is_full()) batch.offer(vary(problem_, origin.input, random), origin.model);
  std::vector<Case> cases = batch.take();
  for (Case& test : cases) test.is_hostile = origin.is_hostile;
  return cases;
}

std::vector<Case> InputSource::rearrangements(const std::vector<Case>& valid, std::uint64_t seed,
                                              std::size_t place) const {
  BatchBuilder batch(place, batch_size(place), kBatchBytes);
  input::Random random(input::scramble(seed + 1) - place);
  for (const Case& test : valid) {
    if (!problem_.authoring.description || batch.is_full()) break;
    if (test.input.size() > kSmallTest || is_monotonous(test.input)) continue;
    for (std::string& text :
         rearrange(*problem_.authoring.description, test.input, kRearrangementsPerCase, random)) {
      if (!batch.is_full() && text != test.input) batch.offer(std::move(text), test.model);
    }
  }
  return batch.take();
}

void InputSource::draw(BatchBuilder& batch, Scale scale, input::Random& random) const {
  const Setting& setting = settings_[random.one_in(2) ? 0 : random.below(settings_.size())];
  const auto& choices = setting.descriptions;
  const Description& narrowed = choices[random.one_in(2) ? 0 : random.below(choices.size())];
  // The tiniest inputs are few, and the first batches have had most of them.
  const std::size_t least = least_size_of(*problem_.authoring.description) +
                            std::min<std::size_t>(batch.place() / kBatchesPerCycle, 2);
  while (!batch.is_full()) {
    input::DrawOptions options{.seed = random.bits(), .index = kFirstFreeDraw};
    if (batch.place() < kSweptBatches) {
      options.size_budget = least + 1 + batch.place();
    } else if (scale == Scale::kSmall) {
      options.size_budget =
          least + random.one_of(std::array<std::size_t, 12>{1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 9, 14});
    } else if (scale == Scale::kMedium) {
      options.size_budget = 16 + random.skewed_below(2000);
    } else {
      options.index =
          static_cast<unsigned>(batch.place() / kBatchesPerCycle) % (2 * kFirstFreeDraw);
    }
    try {
      std::optional<std::string> text = input::draw_input(narrowed, options);
      const bool wants_variety = scale == Scale::kSmall && batch.place() >= kBatchesPerCycle;
      if (wants_variety && is_monotonous(*text) && !random.one_in(4)) text.reset();
      batch.offer(std::move(text), setting.model);
    } catch (const InputError&) {
      // No input of this size can be drawn, and finding that out is slow.
      batch.limit(kMediumBatch);
      batch.offer(std::nullopt, nullptr);
    }
  }
}

std::optional<Case> InputSource::generate(const Command& command, std::uint64_t seed,
                                          input::Random& random, bool must_succeed) const {
  const language::Program& generator =
      programs_.program(problem_.authoring.generators.at(command.call.generator));
  // Where even its smallest test is large, a validator can say whether smaller arguments will do.
  const bool shrinks = command.size > kSmallTest && can_validate(problem_) && !random.one_in(4);
  std::vector<std::string> arguments = command.call.unseeded;
  const auto cap = static_cast<input::Int>(2 + random.skewed_below(30));
  for (std::string& word : arguments) {
    const std::size_t digits = word.find_last_not_of("0123456789") + 1;
    if (shrinks && word.size() - digits > 1) word.replace(digits, word.size(), std::to_string(cap));
    word = replace_all(word, "{seed}", std::to_string(seed));
  }
  const execute::Action action = programs_.generation(
      command.call, arguments,
      shrinks ? problem_.judging.limits : setter_limits(problem_.judging.limits));
  const execute::Outcome made = executor_.run(action);
  const auto input = evaluate::SetterPrograms::input_of(command.call, made);
  if (input && ended_well(made.run)) return Case{.input = input->read(), .model = command.model};
  if (!must_succeed) return std::nullopt;
  throw InputError(fmt::format("the generator failed with the arguments {}: {}",
                               quote(join(arguments, " ")),
                               generator.judge_unchecked(action.limits, made.run).message));
}

void InputSource::change(BatchBuilder& batch, Scale scale, input::Random& random) const {
  const Test* model = pick_by_size(tests_, scale == Scale::kSmall, input_size, random).test;
  batch.limit(kMostChangesPerBatch);
  while (!batch.is_full()) {
    const KnownTest& known = pick_by_size(tests_, scale == Scale::kSmall, input_size, random);
    const bool fits =
        known.test->settings == model->settings && known.data->input.size() <= kLargestChanged;
    batch.offer(
        fits ? std::optional(vary(problem_, known.data->input.read(), random)) : std::nullopt,
        model);
  }
}

}  // namespace judge::stress
