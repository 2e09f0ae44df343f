#pragma once

#include "server/api/application.hpp"

namespace judge::server::judge0 {

inline constexpr std::size_t kLargestBatch = 20;

/// What Judge0 tells of itself: languages, statuses, limits and workers.
void add_info_routes(Routes& routes, const Application& app);

}  // namespace judge::server::judge0
