#pragma once

#include <array>
#include <cstdint>

#include "base/fd.hpp"

namespace judge::sandbox {

/// What a program could change about an empty folder. One that it left as it was is used again.
using Fingerprint = std::array<std::uint64_t, 6>;

[[nodiscard]] Fingerprint fingerprint_of(const Fd& folder);

/// Dates the folder long ago, so that a change shows however coarse the clock is.
[[nodiscard]] Fingerprint first_fingerprint_of(const Fd& folder);

}  // namespace judge::sandbox
