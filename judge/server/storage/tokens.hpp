#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/storage/database.hpp"
#include "server/storage/record.hpp"

namespace judge::server {

/// Who may call. Only hashes are stored, and a change counts at once, even for a running server.
class Tokens {
 public:
  struct Holder {
    User user;
    Timestamp created_at;
  };

  explicit Tokens(Database& database) : database_(database) {}

  /// Returns the secret of each, or throws InputError and adds none.
  std::vector<std::string> add(const std::vector<std::string>& names, Role role);
  /// The same for one, inside a transaction.
  static std::string add(SqlConnection& connection, const std::string& name, Role role);
  /// Throws InputError, and then revokes none.
  void revoke(const std::vector<std::string>& names);

  [[nodiscard]] std::vector<Holder> holders() const;
  [[nodiscard]] std::optional<User> user_with(const std::string& secret) const;

  /// As a roster has it; else the name itself.
  [[nodiscard]] std::string full_name_of(const std::string& name) const;
  /// A secret of that name's, which stays the same when its token is replaced.
  [[nodiscard]] std::string lasting_key_of(const std::string& name) const;

  /// From the first token on. Revoking the last one must not let everyone in.
  [[nodiscard]] bool are_required() const;

 private:
  Database& database_;
};

}  // namespace judge::server
