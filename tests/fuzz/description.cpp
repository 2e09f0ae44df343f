#include "input/description.hpp"

#include <algorithm>

#include "base/yaml.hpp"
#include "check/function_inputs.hpp"
#include "fuzz/targets.hpp"
#include "input/values.hpp"

namespace judge::fuzz {
namespace {

/// Larger inputs are valid, but drawing them would take all the fuzzer's time.
constexpr double kMostValuesDrawn = 3000;

std::optional<Signature> signature_in(const Yaml& root) {
  const auto arguments = root.find("function");
  if (!arguments) return std::nullopt;
  Signature signature{"f"};
  for (const Yaml::Entry& entry : arguments->entries()) {
    const auto type = parse_value_type(entry.value.text());
    if (!type) entry.value.fail("unknown type");
    signature.arguments.push_back({entry.key.text(), *type});
  }
  return signature;
}

double most_values(const input::InputDescription& whole, const input::Sequence& nodes) {
  const auto most = [&](const input::Range& range) {
    return std::max(1.0, static_cast<double>(whole.hulls[range.id].most));
  };
  double sum = 0;
  for (const input::Node& node : nodes) {
    double values = node.kind == input::NodeKind::kString ? most(node.range) : 1;
    values += most_values(whole, node.body);
    for (const input::Option& option : node.options) values += most_values(whole, option.then);
    for (const input::Range& size : node.sizes) values *= most(size);
    sum += values;
  }
  return sum;
}

/// Returns whether the input is valid.
bool examine_input(const Description& rules, const std::string& text, input::Coverage& seen) {
  const auto fault = input::find_input_fault(rules, text, &seen);
  const auto streamed = input::find_input_fault(rules, memory_file(text));
  const auto values = input::parse_input(*rules, text);
  require(fault.has_value() == streamed.has_value(), "a file is as valid as its text");
  require(fault.has_value() != values.has_value(), "what is valid can be parsed, and nothing else");
  if (fault) {
    require(!fault->message.empty() && fault->message == streamed->message, "a fault is explained");
    const std::size_t lines = std::ranges::count(text, '\n');
    require(fault->line >= 1 && fault->line <= lines + 1, "a fault is on a line of the input");
    return false;
  }
  const std::string printed = input::print_input(*rules, *values);
  if (rules->function) {
    require(!check::find_argument_fault(*rules->function, memory_file(text)),
            "it fits the signature");
    require(!input::find_input_fault(rules, printed), "printed values are valid");
  } else {
    require(printed == text, "values print back as they were read");
  }
  return true;
}

std::optional<std::string> try_draw(const Description& rules, const input::DrawOptions& options) {
  try {
    return input::draw_input(rules, options);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void examine(const Description& wide, const Description& narrowed, const std::string& text) {
  input::Coverage seen;
  const bool is_in_wide = examine_input(wide, text, seen);
  require(is_in_wide || !examine_input(narrowed, text, seen), "narrowing allows nothing new");
  if (most_values(*narrowed, narrowed->nodes) <= kMostValuesDrawn) {
    input::DrawOptions options{text.size(), static_cast<unsigned>(text.size() % 16)};
    if (text.size() % 3 == 1) options.size_budget = text.size() % 7;
    if (const auto drawn = try_draw(narrowed, options)) {
      require(examine_input(narrowed, *drawn, seen), "a drawn input is valid");
      require(!input::find_input_fault(wide, *drawn),
              "a narrowed draw is valid without the constraints");
      require(try_draw(narrowed, options) == drawn, "a seed gives the same input again");
    }
  }
  for (const input::MissedBound& bound : input::missed_bounds(narrowed, seen))
    require(!bound.message.empty(), "a missed bound is explained");
}

}  // namespace

bool description(std::string_view bytes) {
  const auto [yaml, text] = halves_of(bytes);
  Description wide;
  Description narrowed;
  try {
    const Yaml root = parse_yaml(yaml, "p.yaml");
    const std::optional<Signature> signature = signature_in(root);
    narrowed = wide = input::read_description(root.at("input"), signature ? &*signature : nullptr);
    if (const auto constraints = root.find("constraints"))
      narrowed = input::narrow(wide, *constraints);
  } catch (const InputError& error) {
    const std::string message = error.what();
    require(message.starts_with("p.yaml:"), "an error names its place: " + message);
    return false;
  }
  require(!input::identity_of(narrowed).empty(), "a description has an identity");
  examine(wide, narrowed, text);
  return !input::find_input_fault(wide, text);
}

}  // namespace judge::fuzz
