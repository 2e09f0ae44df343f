#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "cli/server_options.hpp"
#include "report/json.hpp"
#include "report/table.hpp"
#include "server/contest/enrolment.hpp"
#include "server/storage/data_folder.hpp"
#include "server/storage/tokens.hpp"

namespace judge::cli {
namespace {

enum class TokenAction { kAdd, kList, kRevoke };

report::Json add_tokens(const Arguments& arguments, const fs::path& folder,
                        const std::vector<std::string>& names) {
  server::Role role = server::Role::kSubmitter;
  const auto parse_role = [](const std::string& name) {
    return server::value_named<server::Role>(name, server::kRoleNames);
  };
  read_option(arguments, "role", parse_role, role);
  std::string url;
  read_option(arguments, "url", parse_public_url, url);
  server::DataFolder data(folder);
  report::Json added = report::Json::array();
  for (const std::string& secret : server::Tokens(data.database()).add(names, role)) {
    added.push_back({{"name", names[added.size()]}, {"role", name_of(role)}, {"token", secret}});
    if (!url.empty()) added.back()["link"] = server::sign_in_link(url, secret);
  }
  return added;
}

/// As CSV, unless JSON is asked for.
std::string add_for_roster(const Arguments& arguments, const fs::path& folder,
                           const std::string& file) {
  if (arguments.operands.size() > 1 || arguments.has("role"))
    throw InputError(
        "--roster makes a submitter's token for each of its rows; give no name and no --role");
  std::string url;
  read_option(arguments, "url", parse_public_url, url);
  if (url.empty())
    throw InputError(
        "--roster makes links; say where the students reach the server, with --url URL");
  const classroom::Roster roster = classroom::load_roster(file);
  print_warnings(roster.warnings);
  server::DataFolder data(folder);
  const auto made = server::enrol(data.database(), roster, server::Revoked::kGetAnother);
  if (made.size() < roster.students.size())
    print_note(fmt::format("left out {} with a token already; revoke one to make it anew",
                           count_of(roster.students.size() - made.size(), "student")));
  if (!arguments.has("json")) return server::sign_in_csv(made, url, true);
  report::Json added = report::Json::array();
  for (const server::SignIn& each : made) {
    added.push_back({{"name", each.name},
                     {"role", name_of(server::Role::kSubmitter)},
                     {"token", each.token},
                     {"link", server::sign_in_link(url, each.token)},
                     {"display_name", each.full_name}});
  }
  return report::json_document({{"tokens", added}});
}

/// Returns those that remain.
report::Json revoke_tokens(const fs::path& folder, const std::vector<std::string>& names) {
  server::DataFolder::require_existing(folder);
  server::DataFolder data(folder);
  server::Tokens tokens(data.database());
  tokens.revoke(names);
  report::Json valid = report::Json::array();
  for (const server::Tokens::Holder& each : tokens.holders())
    valid.push_back({{"name", each.user.name},
                     {"role", name_of(each.user.role)},
                     {"created_at", server::format_timestamp(each.created_at)}});
  return valid;
}

/// One secret or link stands alone, for a shell's $(…).
std::string tokens_text(const report::Json& tokens) {
  if (tokens.empty()) return "There is no valid token.\n";
  if (tokens.size() == 1 && tokens[0].contains("token"))
    return tokens[0].value("link", tokens[0].value("token", "")) + '\n';
  std::vector<report::Row> rows(tokens.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const report::Json& field : tokens[i]) rows[i].push_back({field.get<std::string>()});
  }
  return report::format_table(rows, "llll", "");
}

ExitCode run_token(const Arguments& arguments) {
  const auto action =
      server::value_named<TokenAction>(arguments.operands[0], {"add", "list", "revoke"});
  const std::vector<std::string> names(arguments.operands.begin() + 1, arguments.operands.end());
  for (const char* option : {"role", "roster", "url"}) {
    if (arguments.has(option) && action != TokenAction::kAdd)
      throw InputError(fmt::format("--{} goes only with add", option));
  }
  const fs::path folder = data_folder_from(arguments);
  if (const auto file = arguments.value("roster")) {
    print(add_for_roster(arguments, folder, *file));
    return kSuccess;
  }
  if (names.empty() != (action == TokenAction::kList))
    throw InputError(names.empty() ? "too few operands; say whose token" : "list takes no name");
  const report::Json tokens = action == TokenAction::kAdd ? add_tokens(arguments, folder, names)
                                                          : revoke_tokens(folder, names);
  print(arguments.has("json") ? report::json_document({{"tokens", tokens}}) : tokens_text(tokens));
  return kSuccess;
}

}  // namespace

Command token_command() {
  return {
      "token",
      "add | list | revoke [NAME...]",
      1,
      SIZE_MAX,
      "Make, list and revoke the tokens of a server",
      "  judge token add teacher --role admin\n"
      "  judge token add student1 student2 --data /srv/judge\n"
      "  judge token add --roster class.csv --url https://judge.example.edu > links.csv\n"
      "  judge token revoke student1\n",
      {{"role", "ROLE", "submitter (the default), admin or worker"},
       {"roster", "FILE", "add each student of this CSV who has no token, and print their links"},
       {"url", "URL", "where the server is reached; prints sign-in links"},
       {"encoding", "NAME", "of a roster that is not UTF-8, such as cp949"},
       data_option(),
       {"json", "", "print one JSON document and nothing else"}},
      run_token};
}

}  // namespace judge::cli
