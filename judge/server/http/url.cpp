#include "server/http/url.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"

namespace judge::server::http {
namespace {

bool is_ipv6(const std::string& host, in6_addr& address) {
  return host.find('\0') == std::string::npos && inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

}  // namespace

std::string Address::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

bool Address::is_loopback() const {
  in_addr short_form{};
  in6_addr long_form{};
  if (inet_pton(AF_INET, host.c_str(), &short_form) == 1)
    return ntohl(short_form.s_addr) >> 24 == 127;
  return is_ipv6(host, long_form) ? IN6_IS_ADDR_LOOPBACK(&long_form) : host == "localhost";
}

Address parse_address(std::string_view text, std::uint16_t default_port) {
  const bool has_brackets = text.starts_with('[') && text.find(']') != std::string_view::npos;
  const std::size_t end = has_brackets ? text.find(']') + 1 : std::min(text.find(':'), text.size());
  Address address{lower_case(has_brackets ? text.substr(1, end - 2) : text.substr(0, end)),
                  default_port};
  in6_addr ignored{};
  bool is_sound = has_brackets
                      ? is_ipv6(address.host, ignored)
                      : !address.host.empty() && std::ranges::all_of(address.host, is_url_safe);
  if (end < text.size()) {
    const auto [rest, error] = std::from_chars(text.begin() + end + 1, text.end(), address.port);
    is_sound = is_sound && text[end] == ':' && error == std::errc() && rest == text.end();
  }
  if (!is_sound) {
    throw InputError(fmt::format(
        "{} is no address; write HOST:PORT, such as 127.0.0.1:2358 or [::1]:2358", quote(text)));
  }
  return address;
}

Url parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  const std::string scheme = lower_case(text.substr(0, scheme_end));
  const auto is_stray = [](unsigned char byte) { return byte <= ' ' || byte >= 0x7f; };
  if (scheme_end == std::string_view::npos || (scheme != "http" && scheme != "https") ||
      std::ranges::any_of(text, is_stray)) {
    throw InputError(
        fmt::format("{} is no URL; write one such as http://HOST:PORT/PATH", quote(text)));
  }
  text = text.substr(0, text.find('#')).substr(scheme_end + 3);
  const std::size_t end = std::min(text.find_first_of("/?"), text.size());
  Url url{.is_secure = scheme == "https", .target = std::string(text.substr(end))};
  url.address = parse_address(text.substr(0, end), url.is_secure ? 443 : 80);
  if (!url.target.starts_with('/')) url.target.insert(0, "/");
  return url;
}

Fields parse_query(std::string_view text) {
  Fields fields;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('&'), text.size());
    const std::string pair = replace_all(text.substr(0, end), "+", " ");
    const std::size_t sign = pair.find('=');
    if (!pair.empty()) {
      fields[percent_decode(pair.substr(0, sign))] =
          sign == std::string::npos ? "" : percent_decode(pair.substr(sign + 1));
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return fields;
}

}  // namespace judge::server::http
