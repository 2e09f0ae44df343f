#include "server/contest/enrolment.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "classroom/names.hpp"
#include "report/csv_writer.hpp"
#include "server/storage/tokens.hpp"

namespace judge::server {
namespace {

std::string address_of(const classroom::RosterEntry& student) {
  const auto found = std::ranges::find_if(student.handles, [](const std::string& handle) {
    return handle.find('@') != std::string::npos;
  });
  return found == student.handles.end() ? "" : *found;
}

void require_distinct_names(const classroom::Roster& roster) {
  std::map<std::string, std::size_t> lines;
  for (const classroom::RosterEntry& student : roster.students) {
    const auto [first, is_new] = lines.emplace(token_name_of(student), student.line);
    if (is_new) continue;
    throw InputError(fmt::format("{}:{}: {} is on line {} too; give the students a column \"id\"",
                                 roster.file_name, student.line, quote(first->first),
                                 first->second));
  }
}

/// Throws InputError if the name is that of an administrator or a worker.
bool needs_token(SqlConnection& connection, const std::string& name, Revoked revoked) {
  bool needs = true;
  connection.run(
      "SELECT role, revoked_at IS NULL FROM tokens WHERE name = ?", {name}, [&](const SqlRow& row) {
        const bool is_valid = row.integer(1) != 0;
        if (is_valid && row.text(0) != name_of(Role::kSubmitter))
          throw InputError(
              fmt::format("{} has a token with the role {}; revoke it, or take that row out",
                          quote(name), row.text(0)));
        if (is_valid || revoked == Revoked::kStayOut) needs = false;
      });
  return needs;
}

}  // namespace

std::string token_name_of(const classroom::RosterEntry& student) {
  if (!student.id.empty()) return student.id;
  return student.handles.empty() ? student.name : student.handles[0];
}

std::vector<SignIn> enrol(Database& database, const classroom::Roster& roster, Revoked revoked) {
  require_distinct_names(roster);
  std::vector<SignIn> sign_ins;
  database.write([&](SqlConnection& connection) {
    for (const classroom::RosterEntry& student : roster.students) {
      const std::string name = token_name_of(student);
      const std::string full_name = student.name.empty() ? name : student.name;
      connection.run(
          "INSERT INTO students (name, full_name, student_id, handles) VALUES (?1, ?2, ?3, ?4)"
          " ON CONFLICT (name) DO UPDATE SET full_name = ?2, student_id = ?3, handles = ?4",
          {name, full_name, student.id, join(student.handles, "\n")});
      with_place(fmt::format("{}:{}", roster.file_name, student.line), [&] {
        if (needs_token(connection, name, revoked))
          sign_ins.push_back({name, full_name, address_of(student),
                              Tokens::add(connection, name, Role::kSubmitter)});
      });
    }
    connection.run("INSERT INTO changes (submission) VALUES (0)");
  });
  return sign_ins;
}

std::vector<std::string> warnings_on_changes(Database& database, const classroom::Roster& roster) {
  std::map<std::string, std::string> listed;
  for (const classroom::RosterEntry& student : roster.students)
    listed[token_name_of(student)] = student.name;
  std::vector<std::string> warnings;
  std::vector<std::string> dropped;
  database.read(
      "SELECT name, full_name FROM students JOIN tokens USING (name) WHERE revoked_at IS NULL "
      "ORDER BY number",
      {}, [&](const SqlRow& row) {
        const auto found = listed.find(row.text(0));
        if (found == listed.end()) return dropped.push_back(row.text(0));
        if (found->second == row.text(1)) return;
        warnings.push_back(
            fmt::format("the token {} and its work were those of {}, and are now those of {}",
                        quote(row.text(0)), row.text(1), found->second));
      });
  if (!dropped.empty())
    warnings.push_back(fmt::format(
        "no longer on the roster, but can still take part: {}; \"judge token revoke\" ends that",
        classroom::list_some(dropped)));
  return warnings;
}

std::string sign_in_link(const std::string& url, const std::string& token) {
  return url.substr(0, url.find_last_not_of('/') + 1) + "/#token=" + token;
}

std::string sign_in_csv(const std::vector<SignIn>& sign_ins, const std::string& url,
                        bool has_heading) {
  report::CsvWriter csv;
  if (has_heading) csv.texts({"name", "id", "email", "link"}).end_row();
  for (const SignIn& each : sign_ins)
    csv.texts({each.full_name, each.name, each.address, sign_in_link(url, each.token)}).end_row();
  const std::string text = csv.take();
  return has_heading ? text : text.substr(kUtf8Bom.size());
}

}  // namespace judge::server
