#include "server/http/socket_owner.hpp"

#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <sys/socket.h>

#include <cstdint>

#include "base/fd.hpp"

namespace judge::server::http {
namespace {

constexpr unsigned kLoopbackInterface = 1;

struct SocketQuery {
  nlmsghdr header;
  inet_diag_req_v2 request;
};

struct SocketAnswer {
  nlmsghdr header;
  inet_diag_msg found;
};

}  // namespace

std::optional<uid_t> owner_of_socket(const Address& local, const Address& remote) {
  const int family = local.host.find(':') == std::string::npos ? AF_INET : AF_INET6;
  SocketQuery query{};
  query.header.nlmsg_len = sizeof query;
  query.header.nlmsg_type = SOCK_DIAG_BY_FAMILY;
  query.header.nlmsg_flags = NLM_F_REQUEST;
  query.request.sdiag_family = static_cast<std::uint8_t>(family);
  query.request.sdiag_protocol = IPPROTO_TCP;
  inet_diag_sockid& ends = query.request.id;
  ends.idiag_sport = htons(local.port);
  ends.idiag_dport = htons(remote.port);
  ends.idiag_if = kLoopbackInterface;
  ends.idiag_cookie[0] = ends.idiag_cookie[1] = INET_DIAG_NOCOOKIE;
  if (inet_pton(family, local.host.c_str(), ends.idiag_src) != 1) return std::nullopt;
  inet_pton(family, remote.host.c_str(), ends.idiag_dst);

  const Fd kernel(socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  // The kernel has answered when send() returns. Attributes after the fixed part are cut off.
  SocketAnswer answer{};
  if (!kernel || send(kernel.get(), &query, sizeof query, 0) < 0 ||
      recv(kernel.get(), &answer, sizeof answer, MSG_DONTWAIT) < 0 ||
      answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
    return std::nullopt;
  }
  // A closed socket lingers with no inode, and as root's. And where no connection matches, the
  // kernel gives a listener on that port.
  if (answer.found.idiag_inode == 0 || answer.found.id.idiag_dport != ends.idiag_dport)
    return std::nullopt;
  return answer.found.idiag_uid;
}

}  // namespace judge::server::http
