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
  HttpError(int http_status, std::string short_code, const std::string& message,
            std::string faulty_field = "")
      : std::runtime_error(message),
        status(http_status),
        code(std::move(short_code)),
        field(std::move(faulty_field)) {}

  int status;
  std::string code;
  std::string field;  // of the body; may be empty
};

struct Application;
class ContestState;
struct ListedProblem;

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

  /// The time of receipt, by which a contest decides everything.
  [[nodiscard]] Timestamp now() const { return timestamp_of(request.received_at); }

  /// The place of the parameter's value among `choices`; 0 if it is not given.
  template <typename Value>
  [[nodiscard]] Value choice(const std::string& name,
                             const std::vector<std::string>& choices) const {
    const std::string value = request.parameter(name).value_or(choices[0]);
    return with_place(name, [&] { return value_named<Value>(value, choices); });
  }
  [[nodiscard]] bool flag(const std::string& name) const {
    return choice<bool>(name, {"false", "true"});
  }

  /// Throws an HttpError with 404 if the server runs none.
  [[nodiscard]] std::shared_ptr<const ContestState> contest() const;
  /// Whether it is in a contest that has not started, and so does not exist for this caller.
  [[nodiscard]] bool hides_problem(const std::string& id) const;
  /// Throws an HttpError with 404 if there is none, or it is hidden.
  [[nodiscard]] std::shared_ptr<const ListedProblem> problem(const std::string& id) const;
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

[[nodiscard]] Json time_or_null(std::optional<Timestamp> time);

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
