#pragma once

#include <string>
#include <vector>

#include "evaluate/prepare.hpp"
#include "statement/node.hpp"

namespace judge::typeset {

struct Sample {
  std::string input;
  std::string output;
  std::string conversation;  // in place of both; a line starts with < if it is read, else with >
};

/// What a statement shows of the sample tests.
[[nodiscard]] std::vector<Sample> samples_of(const Problem& problem,
                                             const evaluate::PreparedProblem& prepared,
                                             evaluate::Context& context,
                                             std::vector<std::string>& warnings);

/// Puts each sample where the statement asks for it, or else in place of a listing of its input, or
/// else before the notes. Samples that the statement spells out stand for all. Returns how many
/// there are.
std::size_t place_samples(statement::Node& body, std::vector<Sample> samples,
                          const std::string& language);

}  // namespace judge::typeset
