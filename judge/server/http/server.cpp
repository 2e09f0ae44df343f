#include "server/http/server.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include "base/error.hpp"
#include "server/http/connection.hpp"
#include "server/http/socket_owner.hpp"

namespace judge::server::http {
namespace {

constexpr std::size_t kHandlerThreads = 16;
/// Judging and the database need descriptors too, and must never lack them for a crowd of clients.
constexpr rlim_t kDescriptorsPerConnection = 4;

/// Raises the limit on descriptors if it must, and returns how many connections there is room for.
std::size_t make_room_for(std::size_t connections) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur =
      std::max(limit.rlim_cur,
               std::min<rlim_t>(limit.rlim_max, 2 * connections * kDescriptorsPerConnection));
  setrlimit(RLIMIT_NOFILE, &limit);
  return std::min<std::size_t>(connections, limit.rlim_cur / kDescriptorsPerConnection);
}

Address address_of(const Tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

struct Server::State {
  explicit State(const ServerLimits& limits) : shared{.limits = limits, .handlers = handlers} {}

  void accept() {
    acceptor.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (!acceptor.is_open()) return;
      if (!error) {
        accept();
        return on_accept(std::move(socket));
      }
      // Such as a lack of descriptors, which trying again at once would not fix.
      pause.expires_after(std::chrono::milliseconds(50));
      pause.async_wait([this](ErrorCode) { accept(); });
    });
  }

  /// When room is short, the client that has kept us waiting longest makes way.
  void on_accept(Tcp::socket socket) {
    ErrorCode gone;
    const Address client = address_of(socket.remote_endpoint(gone));
    if (gone) return;
    const std::string& peer = client.host;
    const std::optional<uid_t> peer_uid =
        client.is_loopback() ? owner_of_socket(client, address_of(endpoint)) : std::nullopt;
    const auto newcomer = std::make_shared<Connection>(std::move(socket), peer, peer_uid, shared);
    newcomer->start();
    const bool is_over_quota =
        !client.is_loopback() &&
        static_cast<std::size_t>(std::ranges::count(shared.connections, peer, &Connection::peer)) >
            shared.limits.connections_per_peer;
    if (!is_over_quota && shared.connections.size() <= shared.limits.connections) return;
    std::shared_ptr<Connection> slowest = newcomer;
    for (const auto& other : shared.connections) {
      const auto since = other->idle_since();
      if (since && since < slowest->idle_since() && (!is_over_quota || other->peer() == peer))
        slowest = other;
    }
    slowest->reject();
  }

  void run() {
    while (!context.stopped()) {
      try {
        context.run();
      } catch (const std::exception&) {
        // One client's trouble must not end the others; its connection closes at its deadline.
      }
    }
  }

  asio::io_context context{1};
  asio::thread_pool handlers{kHandlerThreads};
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  Tcp::endpoint endpoint;
  SharedState shared;
  std::thread thread;
};

Server::Server(const Address& address, const ServerLimits& limits)
    : state_(std::make_unique<State>(limits)) {
  state_->shared.limits.connections = make_room_for(limits.connections);
  try {
    const auto found =
        Tcp::resolver(state_->context)
            .resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service);
    // Of a name's addresses, clients are likeliest to try the one of IPv4.
    const auto usual = std::find_if(found.begin(), found.end(), [](const auto& entry) {
      return entry.endpoint().address().is_v4();
    });
    state_->acceptor =
        Tcp::acceptor(state_->context, (usual == found.end() ? found.begin() : usual)->endpoint());
    state_->endpoint = state_->acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot listen on {}: {}; choose another address with --listen",
                                 address.text(), error.code().message()));
  }
}

Server::~Server() {
  stop();
}

void Server::start(Hooks hooks) {
  state_->shared.hooks = std::move(hooks);
  state_->accept();
  state_->thread = std::thread([this] { state_->run(); });
}

void Server::stop() {
  if (!state_->thread.joinable()) return;
  asio::post(state_->context, [&state = *state_] {
    ErrorCode ignored;
    state.acceptor.close(ignored);
    while (!state.shared.connections.empty()) state.shared.connections.front()->close();
  });
  state_->thread.join();
  state_->handlers.join();
}

Address Server::address() const {
  return address_of(state_->endpoint);
}

}  // namespace judge::server::http
