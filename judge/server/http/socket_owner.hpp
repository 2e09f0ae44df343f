#pragma once

#include <sys/types.h>

#include <optional>

#include "server/http/url.hpp"

namespace judge::server::http {

/// Who owns the loopback socket with these two ends, by sock_diag(7). Hosts are numeric, and a
/// listener has no `remote`. Nothing if the socket is closed, or the kernel does not tell.
[[nodiscard]] std::optional<uid_t> owner_of_socket(const Address& local,
                                                   const Address& remote = {});

}  // namespace judge::server::http
