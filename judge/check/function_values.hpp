#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"
#include "model/classify.hpp"
#include "model/problem.hpp"

// In a function problem an answer is one JSON value.

namespace judge::check {

/// What is wrong with an answer of this type, if anything.
[[nodiscard]] std::optional<std::string> find_answer_fault(const ValueType& type, const Fd& answer);

/// Throws InputError if the comparer has an option that means nothing for results of this type.
void require_fit(const Comparer& comparer, const ValueType& type);

/// Compares by value with a sound answer. Numbers get the comparer's tolerances. With none, doubles
/// get 1e-6 unless it is `exact`; `unordered-lines` frees the order of the outermost array.
[[nodiscard]] CheckResult compare_values(const Comparer& comparer, const ValueType& type,
                                         const Fd& answer, const Fd& output);

/// The result with each array no longer than the answer's in the same place. It is for a function
/// that returns an array and not its length, as C does on Programmers.
[[nodiscard]] std::string cut_to_answer(std::string_view result, const Fd& answer);

}  // namespace judge::check
