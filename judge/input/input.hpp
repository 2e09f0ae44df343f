#pragma once

// The `input` description of a problem: its validator, random generator and measure of coverage.

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/yaml.hpp"
#include "model/description.hpp"
#include "model/signature.hpp"

namespace judge::input {

/// Throws an InputError that names the place.
[[nodiscard]] Description read_description(const Yaml& input, const Signature* function);

/// The inputs that also meet `constraints`. Throws an InputError if plainly none does.
[[nodiscard]] Description narrow(const Description& description, const Yaml& constraints);

/// Text for cache keys, which does not depend on the YAML's layout or on how numbers are spelt.
[[nodiscard]] std::string identity_of(const Description& description);

/// The description as JSON, which only runtime/adapters/described_*.py are meant to read.
[[nodiscard]] std::string portable_json(const Description& description);

struct InputFault {
  std::size_t line = 1;
  std::size_t column = 1;
  std::string value;    // such as "a[3]"; may be empty
  std::string message;  // a whole sentence, without the place
};

/// What some valid inputs reached, as marks that each state one thing seen. It holds for a
/// description and for all that narrow it.
using Coverage = std::set<std::string>;

/// The first fault, if any. A valid input is added to `seen`. The file must allow seeking.
[[nodiscard]] std::optional<InputFault> find_input_fault(const Description& description,
                                                         const Fd& input, Coverage* seen = nullptr);
[[nodiscard]] std::optional<InputFault> find_input_fault(const Description& description,
                                                         std::string_view input,
                                                         Coverage* seen = nullptr);

struct MissedBound {
  std::string value;
  std::string message;
  std::string place;  // of the bound in the YAML
};

[[nodiscard]] std::vector<MissedBound> missed_bounds(const Description& description,
                                                     const Coverage& seen);

struct Recipe;

struct DrawOptions {
  std::uint64_t seed = 0;
  unsigned index = 0;                      // in a series: 0 has the greatest sizes and 1 the least
  unsigned attempt = 0;                    // another style at the same corner of sizes
  std::optional<std::size_t> size_budget;  // caps each size, as far as the description allows
  const Recipe* recipe = nullptr;          // in place of the series; it gets only one try
};

/// A valid input, the same on every platform. Throws InputError if it finds none, or if the input
/// would be larger than 256 MiB.
[[nodiscard]] std::string draw_input(const Description& description, const DrawOptions& given);

}  // namespace judge::input
