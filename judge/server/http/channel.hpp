#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include <boost/asio/post.hpp>
#include <fmt/core.h>

#include "server/http/connection.hpp"

namespace judge::server::http {

/// The reply to one request. If it is dropped unused, the client is not left waiting.
class Connection::Channel : public Reply {
 public:
  explicit Channel(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  ~Channel() override {
    if (has_place_) --connection_->shared_.parked;
    if (is_done_) return;
    act([](Connection& connection) { connection.close(); });
  }

  bool park() override {
    SharedState& shared = connection_->shared_;
    has_place_ = true;
    if (++shared.parked > shared.limits.connections * 3 / 4) return false;
    act([](Connection& connection) { connection.park(); });
    return true;
  }

  void send(Response response) override {
    if (is_done_.exchange(true)) return;
    act([whole = std::move(response)](Connection& connection) mutable {
      connection.respond(std::move(whole));
    });
  }

  void begin(Response head) override {
    act([head](Connection& connection) { connection.begin_stream(head); });
  }

  void write(std::string text) override {
    if (is_done_ || text.empty()) return;
    act([piece = std::move(text)](Connection& connection) {
      if (!connection.wants_body_) return;
      if (connection.output_size_ > kMostUnsent) return connection.close();
      connection.queue(connection.is_chunked_ ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece)
                                              : piece);
    });
  }

  void end() override {
    if (is_done_.exchange(true)) return;
    act([](Connection& connection) {
      connection.is_complete_ = true;
      connection.queue(connection.is_chunked_ && connection.wants_body_ ? "0\r\n\r\n" : "");
    });
  }

  [[nodiscard]] bool is_open() const override { return connection_->is_open_; }

 private:
  /// How far a client may lag behind a stream.
  static constexpr Bytes kMostUnsent = 32 * kMiB;

  void act(std::function<void(Connection&)> action) {
    if (!connection_->is_open_) return;
    asio::post(connection_->socket_.get_executor(),
               [connection = connection_, later = std::move(action)] {
                 if (connection->phase_ == Phase::kAnswer) later(*connection);
               });
  }

  std::shared_ptr<Connection> connection_;
  std::atomic<bool> is_done_ = false;
  bool has_place_ = false;  // among the parked
};

}  // namespace judge::server::http
