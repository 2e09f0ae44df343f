#pragma once

// Slow to compile, so only this module's sources include it.

// Boost 1.74's Asio forgets this header, so it must come first.
#include <utility>

// Only then:
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/text.hpp"
#include "server/http/message.hpp"

namespace judge::http {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

/// One type for every handler, so that each of Beast's operations is compiled once.
using Continuation = std::function<void(ErrorCode, std::size_t)>;

inline constexpr std::size_t kChunkSize = 64 * 1024;

/// By lower-case name. Repeated ones are joined with commas.
inline Fields fields_of(const wire::fields& head) {
  Fields fields;
  for (const auto& field : head) {
    const auto [place, is_new] = fields.try_emplace(lower_case(std::string(field.name_string())));
    place->second += (is_new ? "" : ", ") + std::string(field.value());
  }
  return fields;
}

}  // namespace judge::http
