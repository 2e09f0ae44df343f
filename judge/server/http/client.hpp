#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "base/fd.hpp"
#include "server/http/message.hpp"
#include "server/http/url.hpp"

namespace judge::server::http {

/// The server could not be reached, broke off, or was silent for too long.
class Unreachable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ClientRequest {
  std::string method = "GET";
  std::string target;
  Fields headers;
  std::string body;
  ChunkSink sink;  // if set, takes the body of a 200 as it comes; it may throw to stop
};

/// One connection to one server, kept open between requests. It follows no redirect, uses no proxy,
/// and checks certificates. For one thread at a time.
class Client {
 public:
  /// `timeout` bounds each wait for the server. The URL's own target plays no part. Throws
  /// JudgeError if libcurl is not installed.
  Client(Url server, std::chrono::milliseconds timeout);

  /// The response's headers have lower-case names. Throws Unreachable, also within a second of a
  /// stop request.
  Response send(const ClientRequest& request, const std::stop_token& stop = {});

 private:
  Url server_;
  std::chrono::milliseconds timeout_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace judge::server::http
