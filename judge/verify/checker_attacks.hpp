#pragma once

#include <cstddef>

#include "verify/checks.hpp"

namespace judge::verify {

/// Gives the checker well-formed outputs that are wrong for nearly any problem, and adds at most
/// one finding for each kind of them. Returns how many kinds there was something to try for.
std::size_t attack_checker(const CheckTarget& target, const evaluate::Evaluator& evaluator,
                           CheckReport& check);

}  // namespace judge::verify
