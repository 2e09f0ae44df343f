#pragma once

#include <optional>
#include <string_view>

namespace judge {

enum class Verdict { kAC, kWA, kTLE, kMLE, kOLE, kRE, kCE, kPC, kJE, kSkip };

/// Whether the output was right, perhaps for less than full credit.
[[nodiscard]] constexpr bool is_accepted(Verdict verdict) {
  return verdict == Verdict::kAC || verdict == Verdict::kPC;
}

/// "AC", "WA", …, "SKIP".
[[nodiscard]] std::string_view code_of(Verdict verdict);

/// "accepted", "wrong answer", ….
[[nodiscard]] std::string_view meaning_of(Verdict verdict);

[[nodiscard]] std::optional<Verdict> verdict_from_code(std::string_view code);

}  // namespace judge
