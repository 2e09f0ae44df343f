#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace judge::server::http {

using Fields = std::map<std::string, std::string>;

/// Stores it under its name in lower case. Repeated ones are joined with commas.
void add_header(Fields& headers, std::string_view name, std::string_view value);

struct Request {
  std::string method;
  std::string path;  // still percent-encoded
  Fields query;      // decoded
  Fields headers;    // by lower-case name
  std::string body;
  std::string peer;               // the client's address
  std::optional<uid_t> peer_uid;  // who owns the client's socket, if that is on loopback
  std::chrono::system_clock::time_point received_at;  // of its last byte

  /// Empty if there is none.
  [[nodiscard]] std::string header(const std::string& lower_case_name) const;
  [[nodiscard]] std::optional<std::string> parameter(const std::string& name) const;
  /// Its Content-Type in lower case, without parameters.
  [[nodiscard]] std::string media_type() const;
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
  Fields headers;
  std::filesystem::path file;  // is sent in place of the body
};

/// The way back to one client. Any thread may use it at any later time; what is written to a client
/// that has gone is dropped.
class Reply {
 public:
  virtual ~Reply() = default;

  /// Says that the answer will take long. Returns false if too many such wait already: the other
  /// connections must stay free for those who bring the answers. From now on, a client that closes
  /// its side has gone.
  [[nodiscard]] virtual bool park() = 0;

  virtual void send(Response response) = 0;

  /// In place of send(): starts a body that write() continues until end().
  virtual void begin(Response head) = 0;
  virtual void write(std::string text) = 0;
  virtual void end() = 0;

  [[nodiscard]] virtual bool is_open() const = 0;
};

/// {"error": MESSAGE, "code": CODE}, which is the shape of every refusal.
[[nodiscard]] Response error_response(int status, std::string_view code, std::string_view message);

}  // namespace judge::server::http
