#pragma once

#include <string>
#include <vector>

#include "classroom/roster.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

/// A new token, to be handed to its student.
struct SignIn {
  std::string name;
  std::string full_name;
  std::string address;  // for e-mail, if the roster has one
  std::string token;
};

/// The name of the student's token: the id, else a login or an address, else the student's name.
[[nodiscard]] std::string token_name_of(const classroom::RosterEntry& student);

enum class Revoked { kStayOut, kGetAnother };

/// Notes each student's name, and makes a token for each who has none. All or nothing. Throws
/// InputError.
[[nodiscard]] std::vector<SignIn> enrol(Database& database, const classroom::Roster& roster,
                                        Revoked revoked);

/// Of the students of an earlier roster whom this one renames or leaves out.
[[nodiscard]] std::vector<std::string> warnings_on_changes(Database& database,
                                                           const classroom::Roster& roster);

/// The token is in the fragment, which a browser sends to no server and no proxy.
[[nodiscard]] std::string sign_in_link(const std::string& url, const std::string& token);

/// For a spreadsheet or a mail merge.
[[nodiscard]] std::string sign_in_csv(const std::vector<SignIn>& sign_ins, const std::string& url,
                                      bool has_heading);

}  // namespace judge::server
