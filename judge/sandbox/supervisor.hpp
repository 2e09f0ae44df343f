#pragma once

#include <optional>

#include "sandbox/confinement.hpp"
#include "sandbox/protocol.hpp"

namespace judge {

/// Starts one run, holds it to its limits, measures it and ends every process of it. Returns
/// nothing if the judge closed `judge_socket` meanwhile.
[[nodiscard]] std::optional<Reply> supervise(ReceivedRequest received, Confinement& confinement,
                                             int judge_socket);

}  // namespace judge
