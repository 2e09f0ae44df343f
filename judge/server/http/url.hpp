#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/http/message.hpp"

namespace judge::server::http {

struct Address {
  std::string host;  // in lower case; IPv6 without brackets
  std::uint16_t port = 0;

  /// HOST:PORT.
  [[nodiscard]] std::string text() const;
  /// By its spelling alone: localhost, or a literal loopback address.
  [[nodiscard]] bool is_loopback() const;
};

/// HOST:PORT, [IPV6]:PORT, or a host alone. Throws InputError.
[[nodiscard]] Address parse_address(std::string_view text, std::uint16_t default_port);

struct Url {
  bool is_secure = false;
  Address address;
  std::string target;  // the path and the query; at least "/"
};

/// An http or https URL without a user name. Throws InputError.
[[nodiscard]] Url parse_url(std::string_view text);

/// A query or a form. Of two values with one name, the last counts.
[[nodiscard]] Fields parse_query(std::string_view text);

}  // namespace judge::server::http
