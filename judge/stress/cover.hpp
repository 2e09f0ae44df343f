#pragma once

#include <vector>

namespace judge::stress {

/// Few inputs that between them expose every program. Each program lists the inputs that expose it;
/// one that lists none is left out.
[[nodiscard]] std::vector<std::size_t> cover(std::vector<std::vector<std::size_t>> exposed_by);

}  // namespace judge::stress
