#include "server/storage/tokens.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestTokenName = 200;

User user_in(const SqlRow& row) {
  return {row.text(0), value_named<Role>(row.text(1), kRoleNames)};
}

void check_token_name(const std::string& name) {
  if (name.empty() || name.size() > kLongestTokenName || trim(name) != name ||
      printable(name) != name || name.find_first_of("\t\n") != std::string::npos) {
    throw InputError(fmt::format(
        "{} cannot be a name; use 1 to {} bytes of UTF-8, with no control character and no space "
        "at either end",
        quote(name), kLongestTokenName));
  }
}

}  // namespace

std::vector<std::string> Tokens::add(const std::vector<std::string>& names, Role role) {
  std::vector<std::string> secrets;
  database_.write([&](SqlConnection& connection) {
    for (const std::string& name : names) secrets.push_back(add(connection, name, role));
  });
  return secrets;
}

std::string Tokens::add(SqlConnection& connection, const std::string& name, Role role) {
  check_token_name(name);
  std::string secret = random_token();
  if (connection.run("INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?, NULL)",
                     {sha256_hex(secret), name, name_of(role), timestamp_now()}) == 0) {
    throw InputError(
        fmt::format("{} has a token; revoke it first, or use another name", quote(name)));
  }
  return secret;
}

void Tokens::revoke(const std::vector<std::string>& names) {
  database_.write([&](SqlConnection& connection) {
    for (const std::string& name : names) {
      if (connection.run("UPDATE tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL",
                         {timestamp_now(), name}) == 0) {
        throw InputError(
            fmt::format("{} has no token; \"judge token list\" shows who has", quote(name)));
      }
    }
  });
}

std::vector<Tokens::Holder> Tokens::holders() const {
  std::vector<Holder> all;
  database_.read("SELECT name, role, created_at FROM tokens WHERE revoked_at IS NULL ORDER BY name",
                 {}, [&](const SqlRow& row) {
                   all.push_back({user_in(row), row.integer(2)});
                 });
  return all;
}

std::optional<User> Tokens::user_with(const std::string& secret) const {
  std::optional<User> user;
  database_.read("SELECT name, role FROM tokens WHERE hash = ? AND revoked_at IS NULL",
                 {sha256_hex(secret)}, [&](const SqlRow& row) { user = user_in(row); });
  return user;
}

std::string Tokens::full_name_of(const std::string& name) const {
  std::string full_name = name;
  database_.read("SELECT full_name FROM students WHERE name = ?", {name},
                 [&](const SqlRow& row) { full_name = row.text(0); });
  return full_name;
}

std::string Tokens::lasting_key_of(const std::string& name) const {
  std::string secret;
  database_.read("SELECT value FROM secret", {}, [&](const SqlRow& row) { secret = row.text(0); });
  return sha256_hex(sha256_hex(secret + name));
}

bool Tokens::are_required() const {
  bool has_any = false;
  database_.read("SELECT 1 FROM tokens LIMIT 1", {}, [&](const SqlRow&) { has_any = true; });
  return has_any;
}

}  // namespace judge::server
