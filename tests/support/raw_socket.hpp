#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <string>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/interrupt.hpp"

namespace judge::test {

/// A connection to loopback, for what a sound HTTP client would never send.
class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    checked(connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
            "connect");
  }

  /// Returns false if the server has closed.
  bool send(std::string_view text) const {
    return ::send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL) ==
           static_cast<ssize_t>(text.size());
  }

  [[nodiscard]] bool has_answer(int milliseconds) const {
    return wait_readable(socket_.get(), milliseconds);
  }

  /// All that has come, once that holds `text` or the server has closed. Throws after a minute of
  /// silence.
  const std::string& read_until(std::string_view text = {}) {
    while ((text.empty() || received_.find(text) == std::string::npos) && read_more()) {
    }
    return received_;
  }

  /// Removes so many bytes from what has come, or fewer if the server has closed.
  std::string take(std::size_t count) {
    while (received_.size() < count && read_more()) {
    }
    std::string taken = received_.substr(0, count);
    received_.erase(0, count);
    return taken;
  }

 private:
  bool read_more() {
    std::array<char, 65536> chunk{};
    if (!has_answer(60'000)) throw JudgeError("the server is silent after:\n" + received_);
    const ssize_t size = recv(socket_.get(), chunk.data(), chunk.size(), 0);
    if (size > 0) received_.append(chunk.data(), size);
    return size > 0;
  }

  Fd socket_;
  std::string received_;
};

}  // namespace judge::test
