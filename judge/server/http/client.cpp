#include "server/http/client.hpp"

#include <poll.h>

#include <boost/asio/ssl.hpp>
#include <fmt/core.h>

#include "base/units.hpp"
#include "server/http/beast.hpp"

namespace judge::http {
namespace {

constexpr Bytes kLargestBodyInMemory = kGiB;
/// For a caller that wants no body in memory.
constexpr Bytes kLargestRefusal = kMiB;
constexpr int kMostInterimResponses = 8;

}  // namespace

/// A stream in the sense of Beast's blocking reads and writes, but each of them has a deadline.
class Client::Link {
 public:
  Link(const Url& server, std::chrono::milliseconds patience) : patience_(patience) {
    ErrorCode error;
    for (const auto& entry :
         Tcp::resolver(context_).resolve(server.address.host, std::to_string(server.address.port),
                                         Tcp::resolver::numeric_service)) {
      socket_.close(error);
      await(error, [&](const Continuation& next) {
        socket_.async_connect(entry.endpoint(), [next](ErrorCode result) { next(result, 0); });
      });
      if (!error) break;
    }
    if (error) throw boost::system::system_error(error);
    socket_.set_option(Tcp::no_delay(true));
    if (server.is_secure) secure(server.address.host);
  }

  /// Between requests a server says nothing, unless it has closed.
  [[nodiscard]] bool is_stale() {
    pollfd watched{socket_.native_handle(), POLLIN, 0};
    return poll(&watched, 1, 0) != 0;
  }

  void write_all(std::string_view text) {
    while (!text.empty()) {
      ErrorCode error;
      const asio::const_buffer piece(text.data(), text.size());
      text.remove_prefix(await(error, [&](const Continuation& next) {
        tls_ ? tls_->async_write_some(piece, next) : socket_.async_write_some(piece, next);
      }));
      if (error) throw boost::system::system_error(error);
    }
  }

  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error) {
    const asio::mutable_buffer room = *asio::buffer_sequence_begin(buffers);
    const std::size_t size = await(error, [&](const Continuation& next) {
      tls_ ? tls_->async_read_some(room, next) : socket_.async_read_some(room, next);
    });
    if (error == asio::ssl::error::stream_truncated) error = asio::error::eof;
    return size;
  }

  /// Beast asks for this form too, and never calls it.
  template <typename Buffers>
  std::size_t read_some(const Buffers& buffers);

  Response read_response(const Outgoing& request, bool& keeps_alive, int interim = 0) {
    wire::response_parser<wire::buffer_body> parser;
    parser.body_limit(UINT64_MAX);
    parser.skip(request.method == "HEAD");
    wire::read_header(*this, input_, parser);
    Response response{.status = static_cast<int>(parser.get().result_int()),
                      .headers = fields_of(parser.get())};
    if (response.status < 200 && interim < kMostInterimResponses)
      return read_response(request, keeps_alive, interim + 1);
    if (response.status < 200) throw boost::system::system_error(wire::error::bad_status);
    response.content_type = std::string(parser.get()[wire::field::content_type]);
    input_.reserve(kChunkSize);
    for (std::string chunk(kChunkSize, '\0'); !parser.is_done();) {
      parser.get().body().data = chunk.data();
      parser.get().body().size = chunk.size();
      ErrorCode error;
      wire::read_some(*this, input_, parser, error);
      if (response.body.size() > (request.sink ? kLargestRefusal : kLargestBodyInMemory))
        error = wire::error::body_limit;
      if (error && error != wire::error::need_buffer) throw boost::system::system_error(error);
      const std::string_view piece(chunk.data(), chunk.size() - parser.get().body().size);
      request.sink&& response.status == 200 ? request.sink(piece) : void(response.body += piece);
    }
    keeps_alive = parser.keep_alive();
    return response;
  }

 private:
  std::size_t await(ErrorCode& error, const std::function<void(const Continuation&)>& start) {
    std::optional<std::size_t> size;
    start([&](ErrorCode result, std::size_t done) {
      error = result;
      size = done;
    });
    context_.restart();
    context_.run_for(patience_);
    if (size) return *size;
    socket_.close(error);
    context_.run();
    error = asio::error::timed_out;
    return 0;
  }

  void secure(const std::string& host) {
    trust_.emplace(asio::ssl::context::tls_client).set_default_verify_paths();
    tls_.emplace(socket_, *trust_).set_verify_mode(asio::ssl::verify_peer);
    SSL* session = tls_->native_handle();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) != 1) {
      SSL_set1_host(session, host.c_str());
      SSL_set_tlsext_host_name(session, host.c_str());
    }
    ErrorCode error;
    await(error, [&](const Continuation& next) {
      tls_->async_handshake(asio::ssl::stream_base::client,
                            [next](ErrorCode result) { next(result, 0); });
    });
    if (error) throw boost::system::system_error(error);
  }

  std::chrono::milliseconds patience_;
  asio::io_context context_{1};
  Tcp::socket socket_{context_};
  std::optional<asio::ssl::context> trust_;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
  boost::beast::flat_buffer input_{2 * kChunkSize};
};

Client::Client(Url server, std::chrono::milliseconds patience)
    : server_(std::move(server)), patience_(patience) {}

Client::~Client() = default;

Response Client::send(const Outgoing& request) {
  std::string host = server_.address.text();
  if (server_.address.port == (server_.is_secure ? 443 : 80)) host.erase(host.rfind(':'));
  Fields headers = request.headers;
  headers.try_emplace("Host", host);
  if (request.method != "GET") headers["Content-Length"] = std::to_string(request.body.size());
  std::string text = fmt::format("{} {} HTTP/1.1\r\n", request.method, request.target);
  for (const auto& [name, value] : headers) text += fmt::format("{}: {}\r\n", name, value);
  text += "\r\n" + request.body;
  try {
    // After any exception the link is in the middle of something, so it is not given back.
    std::unique_ptr<Link> link = std::move(link_);
    if (!link || link->is_stale()) link = std::make_unique<Link>(server_, patience_);
    link->write_all(text);
    bool keeps_alive = false;
    Response response = link->read_response(request, keeps_alive);
    if (keeps_alive) link_ = std::move(link);
    return response;
  } catch (const boost::system::system_error& error) {
    throw Unreachable(
        fmt::format("cannot reach {}: {}", server_.address.text(), error.code().message()));
  }
}

}  // namespace judge::http
