#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"
#include "report/table.hpp"
#include "server/api/settings.hpp"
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
  server::DataFolder data(folder);
  report::Json added = report::Json::array();
  for (const std::string& secret : server::Tokens(data.database()).add(names, role))
    added.push_back({{"name", names[added.size()]}, {"role", name_of(role)}, {"token", secret}});
  return added;
}

/// Returns those that remain.
report::Json revoke_tokens(const fs::path& folder, const std::vector<std::string>& names) {
  std::error_code error;
  if (!fs::exists(server::DataFolder::database_in(folder), error)) {
    throw InputError(
        fmt::format("{} holds no server's data; give its folder with --data", folder.string()));
  }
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

/// One secret stands alone, for a shell's $(…).
std::string tokens_text(const report::Json& tokens) {
  if (tokens.empty()) return "There is no valid token.\n";
  if (tokens.size() == 1 && tokens[0].contains("token")) return tokens[0].value("token", "") + '\n';
  std::vector<report::Row> rows(tokens.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const report::Json& field : tokens[i]) rows[i].push_back({field.get<std::string>()});
  }
  return report::format_table(rows, "lll", "");
}

ExitCode run_token(const Arguments& arguments) {
  const auto action =
      server::value_named<TokenAction>(arguments.operands[0], {"add", "list", "revoke"});
  const std::vector<std::string> names(arguments.operands.begin() + 1, arguments.operands.end());
  if (names.empty() != (action == TokenAction::kList))
    throw InputError(names.empty() ? "too few operands; say whose token" : "list takes no name");
  if (arguments.has("role") && action != TokenAction::kAdd)
    throw InputError("--role goes only with add");
  fs::path folder = server::ServiceSettings().data;
  read_option(arguments, "data", parse_not_empty, folder);
  const report::Json tokens = action == TokenAction::kAdd ? add_tokens(arguments, folder, names)
                                                          : revoke_tokens(folder, names);
  print(arguments.has("json") ? report::json_document({{"tokens", tokens}}) : tokens_text(tokens));
  return kSuccess;
}

}  // namespace

Option data_option() {
  return {"data", "DIR",
          fmt::format("the server's database and files (default: {})",
                      server::ServiceSettings().data.string())};
}

Command token_command() {
  return {"token",
          "add | list | revoke [NAME...]",
          1,
          SIZE_MAX,
          "Make, list and revoke the tokens of a server",
          "  judge token add teacher --role admin\n"
          "  judge token add student1 student2 --data /srv/judge\n"
          "  judge token revoke student1\n",
          {{"role", "ROLE", "submitter (the default), admin or worker"},
           data_option(),
           {"json", "", "print one JSON document and nothing else"}},
          run_token};
}

}  // namespace judge::cli
