#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "base/fd.hpp"
#include "server/http/message.hpp"
#include "server/http/url.hpp"

namespace judge::http {

/// The server could not be reached, broke off, or was silent for too long.
class Unreachable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Outgoing {
  std::string method = "GET";
  std::string target;
  Fields headers;
  std::string body;
  ChunkSink sink;  // if set, takes the body of a 200 as it comes; it may throw to stop
};

/// One connection to one server, kept open between requests. It follows no redirect, and checks
/// certificates. For one thread at a time.
class Client {
 public:
  /// `patience` bounds each wait for the server. The URL's own target plays no part.
  Client(Url server, std::chrono::milliseconds patience);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// The response's headers have lower-case names. Throws Unreachable.
  Response send(const Outgoing& request);

 private:
  class Link;

  Url server_;
  std::chrono::milliseconds patience_;
  std::unique_ptr<Link> link_;
};

}  // namespace judge::http
