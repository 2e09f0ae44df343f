#pragma once

// Slow to compile, so only this module's sources include it.

#include <atomic>
#include <deque>
#include <list>
#include <utility>  // which Boost 1.74's Asio forgets

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "server/http/server.hpp"

namespace judge::server::http {

namespace asio = boost::asio;
namespace beast_http = boost::beast::http;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

/// One type for every handler, so that each of Beast's operations is compiled once.
using Continuation = std::function<void(ErrorCode, std::size_t)>;

inline constexpr std::size_t kChunkSize = 64 * 1024;

class Connection;

/// What the connections of one server share. Only its network thread changes it, but for `parked`.
struct SharedState {
  ServerLimits limits;
  Server::Hooks hooks;
  asio::thread_pool& handlers;
  std::list<std::shared_ptr<Connection>> connections;
  Bytes bodies_in_memory = 0;
  std::atomic<std::size_t> parked = 0;
};

/// One client. It reads a request, waits for the reply, writes it, and starts again. A deadline
/// runs whenever it is the client's turn. For the network thread alone.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(Tcp::socket socket, std::string peer, std::optional<uid_t> peer_uid,
             SharedState& shared);

  /// Enters itself into the shared list, until it closes.
  void start();
  void close();
  /// Closes at once, with a 503 if the client may be waiting for an answer.
  void reject();

  [[nodiscard]] const std::string& peer() const { return peer_; }
  /// Since when the client has owed us a head, or nothing if it does not.
  [[nodiscard]] std::optional<Clock::time_point> idle_since() const;

 private:
  class Channel;
  enum class Phase { kHead, kBody, kAnswer, kLinger, kClosed };

  [[nodiscard]] Continuation then(void (Connection::*step)(ErrorCode, std::size_t));
  void set_deadline(Clock::time_point time);
  void on_deadline();

  void read_head();
  void on_head(ErrorCode error, std::size_t size);
  void admit();
  void read_body();
  void on_body(ErrorCode error, std::size_t size);
  [[nodiscard]] std::optional<Response> take_body(std::string_view chunk);
  [[nodiscard]] Response too_large() const;
  void dispatch();
  void park();
  void on_hang_up(ErrorCode error, std::size_t size);

  void refuse(Response response);
  void respond(Response response);
  void begin_stream(Response head);
  [[nodiscard]] std::string head_of(Response& response, std::optional<Bytes> length) const;
  void queue(std::string text);
  void write_next();
  void on_written(ErrorCode error, std::size_t size);
  void end_exchange();
  void discard(ErrorCode error, std::size_t size);
  void release_body();

  Tcp::socket socket_;
  std::string peer_;
  std::optional<uid_t> peer_uid_;
  SharedState& shared_;
  std::list<std::shared_ptr<Connection>>::iterator place_;
  asio::steady_timer timer_;
  Phase phase_ = Phase::kHead;
  Clock::time_point phase_start_;
  std::atomic<bool> is_open_ = true;
  bool has_served_ = false;

  boost::beast::flat_buffer input_;
  std::optional<beast_http::request_parser<beast_http::buffer_body>> parser_;
  std::string chunk_;
  Request request_;
  Admission admission_;
  Bytes body_size_ = 0;
  Bytes body_in_memory_ = 0;

  bool keeps_alive_ = false;
  bool wants_body_ = true;
  bool is_chunked_ = false;
  std::deque<std::string> output_;
  Bytes output_size_ = 0;
  std::size_t written_ = 0;  // of the first piece
  Fd file_;
  Bytes file_offset_ = 0;
  bool is_writing_ = false;
  bool is_complete_ = false;  // nothing more will be queued
  bool is_parked_ = false;
};

}  // namespace judge::server::http
