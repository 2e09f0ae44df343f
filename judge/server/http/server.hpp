#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "base/fd.hpp"
#include "base/units.hpp"
#include "server/http/message.hpp"
#include "server/http/url.hpp"

namespace judge::server::http {

struct ServerLimits {
  std::size_t connections = 1000;
  std::size_t connections_per_peer = 250;    // loopback is exempt: it may be a proxy
  std::chrono::milliseconds timeout{10000};  // for a whole head, and for each step of a body
  Bytes least_rate = 16 * kKiB;              // per second, once that timeout is used up
  Bytes head = 16 * kKiB;
  Bytes bodies_in_memory = 512 * kMiB;
};

/// What to do with a request of which only the head is known.
struct Admission {
  std::optional<Response> refusal;
  Bytes body_limit = 0;
  ChunkSink sink;  // takes the body, if it is not wanted in memory
  /// Called on one of a few threads once the body is there. It may block briefly.
  std::function<void(Request, std::shared_ptr<Reply>)> handle;
};

/// An HTTP/1.1 server on one thread, so a client that is slow or waits costs only its socket.
class Server {
 public:
  struct Hooks {
    std::function<Admission(const Request&)> admit;  // must not block
    std::function<void(Response&)> before_sending;
  };

  /// Takes the port at once; clients wait until start(). Throws InputError.
  Server(const Address& address, const ServerLimits& limits);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  void start(Hooks hooks);
  /// Closes every connection. No hook is called after it.
  void stop();

  /// With the port that the system chose for 0.
  [[nodiscard]] Address address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::server::http
