#pragma once

#include "server/api/settings.hpp"

namespace judge::server {

/// Serves until SIGINT, SIGTERM or SIGHUP, and then finishes the jobs that this process has begun.
/// `on_ready` gets its URL once it answers. Throws InputError or JudgeError if it cannot start.
void serve(ServiceSettings settings, const language::Languages& languages,
           const std::function<void(const std::string& url)>& on_ready);

}  // namespace judge::server
