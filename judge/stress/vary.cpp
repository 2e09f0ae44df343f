#include <array>

#include "stress/sites.hpp"

namespace judge::stress {
namespace {

constexpr Bytes kLargestCut = 64 * kKiB;  // listing the cuts of more takes longer than a run

void vary_scalar(const std::vector<Scalar>& scalars, input::Random& random) {
  const Scalar scalar = random.one_of(scalars);
  const Scalar other = random.one_of(scalars);
  const input::IntRange limits = scalar.limits();
  const input::Wide number = scalar.get();
  switch (random.below(6)) {
    case 0:
      return scalar.set(random.one_in(2) ? number + 1 : number - 1);
    case 1:
      return scalar.set(random.one_of(std::array{limits.least, limits.most, scalar.simplest()}));
    case 2:
      return scalar.set(other.get());
    case 3:
      scalar.set(other.get());
      return other.set(number);
    default:
      return scalar.set(random.within(limits));
  }
}

std::string vary_number(input::Int number, input::Int other, input::Random& random) {
  const input::Int near = std::clamp(number, input::kLeastInt + 1, input::kMostInt - 1);
  const auto power =
      static_cast<input::Int>(input::power_of_ten(static_cast<int>(random.below(10))));
  const input::Int small = random.within({0, 4});
  const input::Int between = random.within({std::min(number, other), std::max(number, other)});
  return std::to_string(
      random.one_of(std::array{near + 1, near - 1, -near, other, other, power, small, between}));
}

/// Changes a number, or a character of a word.
void vary_token(std::string& text, const Token& token, const std::vector<Token>& tokens,
                input::Random& random) {
  const Token other = random.one_of(tokens);
  const std::string word = text.substr(token.bytes.first, token.bytes.count);
  const bool is_bits = word.size() > 2 && word.find_first_not_of("01") == std::string::npos;
  if (token.number && !(is_bits && random.one_in(2))) {
    text.replace(token.bytes.first, token.bytes.count,
                 vary_number(*token.number, other.number.value_or(0), random));
    return;
  }
  const Span donor = other.number ? token.bytes : other.bytes;
  char& symbol = text[token.bytes.first + random.below(token.bytes.count)];
  char& given = text[std::min(donor.first + random.below(donor.count), text.size() - 1)];
  const std::uint64_t way = random.below(4);
  if (way == 0) std::swap(symbol, given);
  if (way == 1 && symbol > '!' && symbol < '~')
    symbol = static_cast<char>(symbol + (random.one_in(2) ? 1 : -1));
  if (way > 1) symbol = given;
}

/// Replaces every number from line `first_line` on by one of a range that the input suggests.
std::string redraw_numbers(const std::string& text, const std::vector<Token>& tokens,
                           std::size_t first_line, input::Random& random) {
  std::array<input::Int, 2> ends{};
  for (input::Int& end : ends)
    end = random.one_in(3) ? random.within({-1, 2}) : random.one_of(tokens).number.value_or(1);
  std::ranges::sort(ends);
  std::string drawn;
  std::size_t done = 0;
  for (const Token& token : tokens) {
    if (!token.number || token.line < first_line) continue;
    drawn.append(text, done, token.bytes.first - done);
    drawn += std::to_string(random.within({ends[0], ends[1]}));
    done = token.bytes.first + token.bytes.count;
  }
  return drawn.append(text, done);
}

}  // namespace

std::string vary_values(const input::InputDescription& description, const std::string& text,
                        input::Random& random) {
  std::optional<input::Record> values = input::parse_input(description, text);
  if (!values) return text;
  const Sites sites = sites_of(description, *values);
  for (auto left = 1 + random.skewed_below(6); left > 0 && !sites.scalars.empty(); --left)
    vary_scalar(sites.scalars, random);
  Cut cut;
  if (!sites.dimensions.empty() && (sites.scalars.empty() || random.one_in(3))) {
    cut.dimension = random.one_of(sites.dimensions);
    const std::size_t length = std::max<std::size_t>(cut.dimension.length, 1);
    cut.span.first = random.below(length);
    cut.span.count = random.one_in(3) ? 0 : 1;
    cut.first_column = random.below(length);
  }
  return fit_to_description(description, *values, cut);
}

std::vector<std::string> rearrange(const input::InputDescription& description,
                                   const std::string& text, std::size_t count,
                                   input::Random& random) {
  std::optional<input::Record> values = input::parse_input(description, text);
  const std::vector<Scalar> scalars =
      values ? sites_of(description, *values).scalars : std::vector<Scalar>();
  std::vector<std::string> texts;
  while (!scalars.empty() && texts.size() < count) {
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      const Scalar& other = scalars[random.below(i + 1)];
      if (other.node != scalars[i].node) continue;
      const input::Int number = other.get();
      other.set(scalars[i].get());
      scalars[i].set(number);
    }
    texts.push_back(input::print_input(description, *values));
  }
  return texts;
}

std::string vary_text(std::string text, bool is_json, input::Random& random) {
  if (text.size() <= kLargestCut && random.one_in(2)) {
    const std::vector<Change> cuts = text_cuts(text, is_json);
    // The first cuts correct a count, so are the likeliest to be valid.
    if (!cuts.empty())
      text =
          cuts[random.one_in(4) ? random.below(cuts.size()) : random.skewed_below(cuts.size())]();
  }
  const std::vector<Token> tokens = tokens_of(text, is_json);
  if (tokens.empty()) return text;
  // From the end, so that the places of the others hold. The first line most likely holds counts.
  const bool spares_first_line = !is_json && tokens.back().line > 0 && !random.one_in(4);
  if (random.one_in(3)) return redraw_numbers(text, tokens, spares_first_line ? 1 : 0, random);
  const std::uint64_t wanted = 1 + random.skewed_below(std::min<std::size_t>(tokens.size(), 64));
  for (std::size_t i = tokens.size(); i-- > 0;) {
    if (spares_first_line && tokens[i].line == 0) break;
    if (random.below(tokens.size()) < wanted) vary_token(text, tokens[i], tokens, random);
  }
  return text;
}

}  // namespace judge::stress
