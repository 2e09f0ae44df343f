#pragma once

// Slow to compile, so only this module's sources include it.

// Boost 1.74's Asio forgets this header, so it must come first.
#include <utility>

// Only then:
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

namespace judge::server::http {

namespace asio = boost::asio;
namespace beast_http = boost::beast::http;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

/// One type for every handler, so that each of Beast's operations is compiled once.
using Continuation = std::function<void(ErrorCode, std::size_t)>;

inline constexpr std::size_t kChunkSize = 64 * 1024;

}  // namespace judge::server::http
