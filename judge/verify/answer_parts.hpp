#pragma once

// The lists of numbers and the claims, such as "-1" or "NO", that answers are made of.

#include <string>
#include <string_view>
#include <vector>

namespace judge::verify {

using Tokens = std::vector<std::string_view>;

inline constexpr std::size_t kShortestList = 3;

/// `text` with `value` in place of each of these tokens of it.
[[nodiscard]] std::string with_tokens_set(std::string_view text, const Tokens& tokens,
                                          std::string_view value);

/// The last of the longest lines of integers, which likely is the solution and not its size. If
/// no line has several, all the integers.
[[nodiscard]] Tokens list_in(std::string_view text);

[[nodiscard]] std::vector<long long> values_of(const Tokens& tokens);

[[nodiscard]] bool has_repeats(const std::vector<long long>& values);

/// Whether they are 0 to n - 1, or 1 to n, in any order.
[[nodiscard]] bool is_numbering(const std::vector<long long>& values);

/// Whether every case of the answer is this claim.
[[nodiscard]] bool claims_only(std::string_view answer, std::string_view claim);

/// Values of the claim's form that mean nothing.
[[nodiscard]] std::vector<std::string> lookalikes_of(const std::string& claim);

}  // namespace judge::verify
