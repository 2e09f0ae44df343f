#pragma once

#include <sys/types.h>

#include <optional>

#include "server/http/url.hpp"

// Which user of this machine is at the other end of loopback. The kernel is asked, through
// sock_diag(7). Hosts are numeric. Both give nothing if the kernel does not tell.

namespace judge::server::http {

/// Of the socket at `client` that is connected to `server`. Nothing once it has been closed.
[[nodiscard]] std::optional<uid_t> owner_of_client(const Address& client, const Address& server);

/// Of the socket that takes connections to `server`. Nothing if there is none.
[[nodiscard]] std::optional<uid_t> owner_of_listener(const Address& server);

}  // namespace judge::server::http
