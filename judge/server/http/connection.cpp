#include "server/http/connection.hpp"

#include <sys/socket.h>

#include <boost/asio/post.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "server/http/channel.hpp"

namespace judge::server::http {
namespace {

/// Between requests. Longer than the usual proxy keeps a connection, so that the proxy closes
/// first.
constexpr std::chrono::seconds kIdleTime{75};
/// Closing on unread data would reset the connection, and the client might lose our answer.
constexpr std::chrono::seconds kLingerTime{5};
/// For the framing of a chunked body.
constexpr std::size_t kMostBuffered = 2 * kChunkSize;

bool is_malformed(const ErrorCode& error) {
  return error.category() == make_error_code(beast_http::error::bad_target).category() &&
         error != beast_http::error::end_of_stream && error != beast_http::error::partial_message;
}

Response malformed(const ErrorCode& error) {
  return error_response(400, "bad-request", "this is not valid HTTP/1.1: " + error.message());
}

Response overloaded(std::string_view what) {
  return error_response(503, "overloaded",
                        fmt::format("the server has too many {}; try again shortly", what));
}

}  // namespace

Connection::Connection(Tcp::socket socket, std::string peer, std::optional<uid_t> peer_uid,
                       SharedState& shared)
    : socket_(std::move(socket)),
      peer_(std::move(peer)),
      peer_uid_(peer_uid),
      shared_(shared),
      timer_(socket_.get_executor()),
      input_(kMostBuffered) {}

void Connection::start() {
  place_ = shared_.connections.insert(shared_.connections.end(), shared_from_this());
  ErrorCode ignored;
  socket_.set_option(Tcp::no_delay(true), ignored);
  read_head();
}

void Connection::close() {
  if (phase_ == Phase::kClosed) return;
  const auto keep_alive = shared_from_this();
  phase_ = Phase::kClosed;
  is_open_ = false;
  ErrorCode ignored;
  // A child that is being started may hold a copy of the socket.
  socket_.shutdown(Tcp::socket::shutdown_both, ignored);
  socket_.close(ignored);
  timer_.cancel();
  release_body();
  shared_.connections.erase(place_);
}

void Connection::reject() {
  if (!has_served_) {
    Response response = overloaded("connections");
    const std::string head = head_of(response, response.body.size());
    const std::string text = head + response.body;
    ::send(socket_.native_handle(), text.data(), text.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    ::recv(socket_.native_handle(), nullptr, kChunkSize, MSG_DONTWAIT | MSG_TRUNC);
  }
  close();
}

std::optional<Connection::Clock::time_point> Connection::idle_since() const {
  return phase_ == Phase::kHead || phase_ == Phase::kLinger ? std::optional(phase_start_)
                                                            : std::nullopt;
}

Continuation Connection::then(void (Connection::*step)(ErrorCode, std::size_t)) {
  return [self = shared_from_this(), step](ErrorCode error, std::size_t size) {
    if (self->phase_ == Phase::kClosed) return;
    try {
      (*self.*step)(error, size);
    } catch (const std::exception&) {
      self->close();
    }
  };
}

void Connection::set_deadline(Clock::time_point time) {
  timer_.expires_at(time);
  if (time == Clock::time_point::max()) return;
  timer_.async_wait([self = shared_from_this()](ErrorCode error) {
    if (!error && self->timer_.expiry() <= Clock::now()) self->on_deadline();
  });
}

void Connection::on_deadline() {
  const bool has_begun = phase_ == Phase::kBody || (phase_ == Phase::kHead && parser_->got_some());
  if (!has_begun) return close();
  ErrorCode ignored;
  socket_.cancel(ignored);
  refuse(error_response(
      408, "too-slow",
      fmt::format("the request came too slowly; send its head within {}, and its body at {} a "
                  "second or more",
                  format_duration(shared_.limits.timeout),
                  format_size(shared_.limits.least_rate))));
}

void Connection::read_head() {
  phase_ = Phase::kHead;
  phase_start_ = Clock::now();
  keeps_alive_ = is_complete_ = false;
  wants_body_ = true;
  parser_.emplace();
  parser_->header_limit(static_cast<std::uint32_t>(shared_.limits.head));
  parser_->body_limit(UINT64_MAX);  // the admission's is checked instead
  const auto read = [this] {
    set_deadline(Clock::now() + shared_.limits.timeout);
    beast_http::async_read_header(socket_, input_, *parser_, then(&Connection::on_head));
  };
  if (!has_served_ || input_.size() > 0) return read();
  set_deadline(phase_start_ + kIdleTime);
  socket_.async_wait(Tcp::socket::wait_read, [self = shared_from_this(), read](ErrorCode error) {
    if (!error && self->phase_ == Phase::kHead) read();
  });
}

void Connection::on_head(ErrorCode error, std::size_t size) {
  if (phase_ != Phase::kHead) return;
  if (error == beast_http::error::header_limit || error == beast_http::error::buffer_overflow ||
      size > shared_.limits.head) {
    return refuse(error_response(431, "too-large",
                                 "the address and the headers together are over the limit of " +
                                     format_size(shared_.limits.head)));
  }
  if (error) return is_malformed(error) ? refuse(malformed(error)) : close();
  const auto& head = parser_->get();
  const std::string target(head.target());
  const std::size_t mark = target.find('?');
  request_ = {.method = std::string(head.method_string()),
              .path = target.substr(0, mark),
              .query = parse_query(mark == std::string::npos ? "" : target.substr(mark + 1)),
              .peer = peer_,
              .peer_uid = peer_uid_};
  for (const auto& field : head)
    add_header(request_.headers, std::string(field.name_string()), std::string(field.value()));
  wants_body_ = request_.method != "HEAD";
  if (!wants_body_) request_.method = "GET";
  keeps_alive_ = head.keep_alive();
  is_chunked_ = head.version() >= 11;
  // A proxy might disagree with us on where such a body ends.
  if (request_.headers.contains("transfer-encoding") && !parser_->chunked())
    return refuse(malformed(beast_http::error::bad_transfer_encoding));
  admit();
}

void Connection::admit() {
  admission_ = shared_.hooks.admit(request_);
  if (admission_.refusal && parser_->is_done()) return respond(std::move(*admission_.refusal));
  if (admission_.refusal) return refuse(std::move(*admission_.refusal));
  if (parser_->is_done()) return dispatch();
  if (parser_->content_length().value_or(0) > admission_.body_limit) return refuse(too_large());
  phase_ = Phase::kBody;
  phase_start_ = Clock::now();
  body_size_ = 0;
  chunk_.resize(kChunkSize);
  input_.reserve(kChunkSize);  // Beast reads no more at once than there is room for
  if (lower_case(request_.header("expect")) == "100-continue")
    queue("HTTP/1.1 100 Continue\r\n\r\n");
  read_body();
}

void Connection::read_body() {
  const std::chrono::milliseconds earned(body_size_ * 1000 / shared_.limits.least_rate);
  set_deadline(std::min<Clock::time_point>(Clock::now(), phase_start_ + earned) +
               shared_.limits.timeout);
  parser_->get().body().data = chunk_.data();
  parser_->get().body().size = chunk_.size();
  beast_http::async_read_some(socket_, input_, *parser_, then(&Connection::on_body));
}

void Connection::on_body(ErrorCode error, std::size_t /*size*/) {
  if (phase_ != Phase::kBody) return;
  if (error && error != beast_http::error::need_buffer)
    return is_malformed(error) ? refuse(malformed(error)) : close();
  const std::size_t size = chunk_.size() - parser_->get().body().size;
  if (auto refusal = take_body({chunk_.data(), size})) return refuse(std::move(*refusal));
  parser_->is_done() ? dispatch() : read_body();
}

std::optional<Response> Connection::take_body(std::string_view chunk) {
  if ((body_size_ += chunk.size()) > admission_.body_limit) return too_large();
  if (admission_.sink) {
    try {
      admission_.sink(chunk);
      return std::nullopt;
    } catch (const JudgeError& error) {
      return error_response(503, "judge-error", error.what());
    }
  }
  body_in_memory_ += chunk.size();
  if ((shared_.bodies_in_memory += chunk.size()) > shared_.limits.bodies_in_memory)
    return overloaded("large requests");
  request_.body += chunk;
  return std::nullopt;
}

Response Connection::too_large() const {
  return error_response(
      413, "too-large",
      fmt::format("the body is over the limit of {}", format_size(admission_.body_limit)));
}

void Connection::dispatch() {
  request_.received_at = std::chrono::system_clock::now();
  phase_ = Phase::kAnswer;
  if (!is_writing_) set_deadline(Clock::time_point::max());
  asio::post(
      shared_.handlers,
      std::function<void()>([handle = std::move(admission_.handle), request = std::move(request_),
                             reply = std::make_shared<Channel>(shared_from_this())]() mutable {
        handle(std::move(request), std::move(reply));
      }));
}

void Connection::park() {
  release_body();
  is_parked_ = true;
  socket_.async_wait(Tcp::socket::wait_read,
                     [next = then(&Connection::on_hang_up)](ErrorCode error) { next(error, 0); });
}

/// A client that waits has no more to say, so anything readable is its leaving.
void Connection::on_hang_up(ErrorCode error, std::size_t /*size*/) {
  if (error || !is_parked_) return;
  char byte = 0;
  const bool is_false_alarm =
      ::recv(socket_.native_handle(), &byte, 1, MSG_DONTWAIT | MSG_PEEK) < 0 && errno == EAGAIN;
  is_false_alarm ? park() : close();
}

void Connection::refuse(Response response) {
  keeps_alive_ = false;
  release_body();
  respond(std::move(response));
}

void Connection::respond(Response response) {
  phase_ = Phase::kAnswer;
  is_parked_ = false;
  Bytes length = response.body.size();
  try {
    if (!response.file.empty()) length = size_of(file_ = open_file(response.file));
  } catch (const JudgeError&) {
    return respond(error_response(500, "judge-error", "the server cannot read this file"));
  }
  if (!wants_body_) file_ = {};
  file_offset_ = 0;
  is_complete_ = true;
  const std::string head = head_of(response, length);
  queue(wants_body_ ? head + response.body : head);
}

void Connection::begin_stream(Response head) {
  keeps_alive_ = false;
  queue(head_of(head, std::nullopt));
}

std::string Connection::head_of(Response& response, std::optional<Bytes> length) const {
  shared_.hooks.before_sending(response);
  if (!response.content_type.empty()) response.headers["Content-Type"] = response.content_type;
  if (length && response.status != 204)
    response.headers["Content-Length"] = std::to_string(*length);
  if (!length && is_chunked_) response.headers["Transfer-Encoding"] = "chunked";
  response.headers["Connection"] = keeps_alive_ ? "keep-alive" : "close";
  std::string text = fmt::format(
      "HTTP/1.1 {} {}\r\n", response.status,
      std::string(beast_http::obsolete_reason(beast_http::int_to_status(response.status))));
  for (const auto& [name, value] : response.headers)
    text += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
  return text + "\r\n";
}

void Connection::queue(std::string text) {
  output_size_ += text.size();
  if (!text.empty()) output_.push_back(std::move(text));
  if (!is_writing_) write_next();
}

void Connection::write_next() {
  if (output_.empty() && file_) {
    std::string piece = read_start(file_, 4 * kChunkSize, file_offset_);
    file_offset_ += piece.size();
    if (!piece.empty()) return queue(std::move(piece));
    file_ = {};
  }
  is_writing_ = !output_.empty();
  if (phase_ == Phase::kAnswer)
    set_deadline(is_writing_ ? Clock::now() + shared_.limits.timeout : Clock::time_point::max());
  if (is_writing_) {
    socket_.async_write_some(asio::buffer(output_.front()) + written_,
                             then(&Connection::on_written));
  } else if (is_complete_) {
    end_exchange();
  }
}

void Connection::on_written(ErrorCode error, std::size_t size) {
  if (error) return close();
  is_writing_ = false;
  output_size_ -= size;
  if ((written_ += size) == output_.front().size()) {
    output_.pop_front();
    written_ = 0;
  }
  write_next();
}

void Connection::end_exchange() {
  release_body();
  has_served_ = true;
  is_parked_ = false;
  if (keeps_alive_) return read_head();
  phase_ = Phase::kLinger;
  phase_start_ = Clock::now();
  set_deadline(phase_start_ + kLingerTime);
  ErrorCode ignored;
  socket_.shutdown(Tcp::socket::shutdown_send, ignored);
  chunk_.resize(kChunkSize);
  discard({}, 0);
}

void Connection::discard(ErrorCode error, std::size_t /*size*/) {
  if (error) return close();
  socket_.async_read_some(asio::buffer(chunk_), then(&Connection::discard));
}

void Connection::release_body() {
  shared_.bodies_in_memory -= std::exchange(body_in_memory_, 0);
  request_ = {};
  admission_ = {};
}

}  // namespace judge::server::http
