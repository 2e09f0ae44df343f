#include <unistd.h>

#include <fstream>

#include "server/fixture.hpp"
#include "server/http/socket_owner.hpp"

namespace judge::test {
namespace {

/// Prints the status of each "METHOD TARGET", and the last body.
constexpr auto kLocalClient = R"(
import http.client, sys
host, port, token, *requests = sys.argv[1:]
for request in requests:
    link = http.client.HTTPConnection(host, int(port))
    link.request(*request.split(), headers={"Host": "localhost", "X-Auth-Token": token})
    answer = link.getresponse()
    print(answer.status, end=" ")
print(answer.read().decode())
)";

bool has_ipv6() {
  return std::ifstream("/proc/net/if_inet6").peek() != EOF;
}

class LocalUsers : public Served {
 protected:
  static std::string ask(CommandLine& client, const std::string& host, std::uint16_t port,
                         const std::string& token, const Words& requests) {
    client.program = "/usr/bin/env";
    Words arguments{"python3", "-c", kLocalClient, host, std::to_string(port), token};
    arguments.insert(arguments.end(), requests.begin(), requests.end());
    const Finished result = client.run(arguments);
    return result.out + result.err;
  }
};

TEST_F(LocalUsers, OnlyTheOneWhoStartedTheServerNeedsNoToken) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as a second user";
  server.start();
  const std::string id = submit(kRight);
  CommandLine other;
  other.become_ordinary_user();
  const auto as_other = [&](const std::string& token, const Words& requests) {
    return ask(other, "127.0.0.1", server.port(), token, requests);
  };
  EXPECT_THAT(as_other("", {"GET /health", "GET /", "GET /v1/me", "GET /metrics",
                            "GET /v1/submissions/" + id + "/source", "PUT /v1/problems/new",
                            "POST /v1/jobs/" + id + "/1/claim", "POST /submissions"}),
              AllOf(testing::StartsWith("200 200 401 401 401 401 401 401 "),
                    HasSubstr("only the user who started this server")));
  EXPECT_THAT(as_other("judge_00", {"GET /v1/me"}), testing::StartsWith("401"));
  EXPECT_THAT(as_other(server.add_token("guest", "submitter"), {"GET /v1/me"}), HasSubstr("guest"));
}

TEST_F(LocalUsers, AnOrdinaryUsersServerLetsThatUserInAndNotRoot) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can act as a second user";
  server.line.become_ordinary_user();
  server.start();
  EXPECT_EQ(server.get("/v1/me").status, 401);
  CommandLine same;
  same.become_ordinary_user();
  EXPECT_THAT(ask(same, "127.0.0.1", server.port(), "", {"GET /v1/me"}), HasSubstr("admin"));
}

TEST_F(LocalUsers, TheOwnerIsKnownOnEveryKindOfLoopback) {
  CommandLine client;
  // Java reaches IPv4 through a socket of IPv6, as the last does.
  for (const auto& [listen, host] : {std::pair<std::string, std::string>{"127.0.0.2", "127.0.0.2"},
                                     {"[::1]", "::1"},
                                     {"127.0.0.1", "::ffff:127.0.0.1"}}) {
    if (host.starts_with(':') && !has_ipv6()) continue;
    const std::string ready = "listening on http://" + listen + ':';
    const Daemon daemon(server.line, {"serve", "--listen", listen + ":0"}, ready);
    EXPECT_THAT(ask(client, host, daemon.port_after(ready), "", {"GET /v1/me"}),
                HasSubstr("admin"));
  }
}

// The kernel reports a socket that has been closed as root's.
TEST(SocketOwner, IsNobodyOnceTheSocketIsClosed) {
  const auto address_of = [](const Fd& socket) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    checked(getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size), "name it");
    return address;
  };
  const auto spelled = [&](const Fd& socket) {
    return server::http::Address{"127.0.0.1", ntohs(address_of(socket).sin_port)};
  };
  const Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  checked(bind(listener.get(), reinterpret_cast<sockaddr*>(&place), sizeof place), "bind");
  checked(listen(listener.get(), 1), "listen");
  place = address_of(listener);
  Fd client(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  checked(connect(client.get(), reinterpret_cast<sockaddr*>(&place), sizeof place), "connect");
  const server::http::Address near = spelled(client);
  EXPECT_EQ(server::http::owner_of_socket(near, spelled(listener)), geteuid());
  client = Fd();
  EXPECT_EQ(server::http::owner_of_socket(near, spelled(listener)), std::nullopt);
  EXPECT_EQ(server::http::owner_of_socket(spelled(listener), {"127.0.0.3", near.port}),
            std::nullopt);
}

}  // namespace
}  // namespace judge::test
