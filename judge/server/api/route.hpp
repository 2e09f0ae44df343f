#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "server/http/message.hpp"
#include "server/queue/documents.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// Ends a request with an error. An InputError does so too, with 400.
class HttpError : public std::runtime_error {
 public:
  HttpError(int http_status, std::string short_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(std::move(short_code)) {}

  int status;
  std::string code;
};

struct Application;

/// A request that has passed every guard.
struct Call {
  const Application& app;
  http::Request request;
  User user;
  std::vector<std::string> operands;  // what the {…} of the route's path stand for, decoded
  std::shared_ptr<http::Reply> reply;
  std::shared_ptr<const TemporaryFolder> spool;  // of an upload, which is the file kUploadName

  static constexpr auto kUploadName = "upload";

  /// Before anything is stored for a request that will wait for a result. Throws an HttpError.
  void park() const;
};

enum class Permission {
  kPublic,
  kAnyToken,
  kSubmitter,  // or an administrator
  kAdmin,
  kWorker,
};

enum class BodyKind { kOrdinary, kUpload, kResult };

/// Nothing if it will come through the call's reply.
using Answer = std::optional<http::Response>;

struct Route {
  std::string method;
  std::string path;  // such as /submissions/{token}; the first route that fits is taken
  Permission permission;
  std::function<Answer(const Call&)> handle;
  BodyKind body = BodyKind::kOrdinary;
};

using Routes = std::vector<Route>;

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] http::Response json_response(const Json& document, int status = 200);
[[nodiscard]] http::Response json_text_response(const std::string& text, int status = 200);

/// The body, which must be a JSON object nested at most 32 deep. Throws an HttpError with 400.
[[nodiscard]] Json json_body(const http::Request& request);

/// Throws an InputError that begins with `what`.
[[nodiscard]] std::int64_t whole_number(const std::string& what, std::string_view text,
                                        std::int64_t least, std::int64_t most);

/// The parameter `limit`.
[[nodiscard]] std::size_t page_size(const http::Request& request);

/// What a client is told of a failure.
[[nodiscard]] http::Response response_to(const std::exception& error);

}  // namespace judge::server
