#include "server/api/contest_start.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <set>

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "server/contest/enrolment.hpp"
#include "server/contest/stored_rules.hpp"
#include "server/storage/tokens.hpp"

namespace judge::server {
namespace {

constexpr auto kTeacher = "teacher";

/// It is opened before its tokens are made, since they cannot be shown again.
Fd open_for_links(const fs::path& path) {
  return Fd(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                    "write " + path.string()));
}

void append_links(const Fd& file, const fs::path& path, const std::string& text) {
  write_all(file, text, path.native());
  checked(fsync(file.get()), "write " + path.string());
}

std::string local_time_text(Timestamp time) {
  return fmt::format("{:%Y-%m-%d %H:%M:%S %Z}", fmt::localtime(time / 1000));
}

}  // namespace

void hand_out_tokens(DataFolder& data, const classroom::Roster& roster, const std::string& url,
                     const Log& log) {
  for (const std::string& warning : roster.warnings) log("warning: " + warning);
  const fs::path path = data.path() / "sign-in-links.csv";
  const Fd links = open_for_links(path);
  if (size_of(links) > 0 &&
      read_whole(open_file(path)).find(sign_in_link(url, "")) == std::string::npos)
    log(
        fmt::format("warning: the links in {} have another address than {}; replace it there, "
                    "since their tokens hold",
                    path.string(), url));
  for (const std::string& warning : warnings_on_changes(data.database(), roster))
    log("warning: " + warning);
  const std::vector<SignIn> made = enrol(data.database(), roster, Revoked::kStayOut);
  if (!made.empty()) {
    append_links(links, path, sign_in_csv(made, url, size_of(links) == 0));
    log(fmt::format("wrote {} into {}", count_of(made.size(), "sign-in link"), path.string()));
  } else if (size_of(links) == 0) {
    fs::remove(path);
  }

  Tokens tokens(data.database());
  std::set<std::string> taken;
  for (const Tokens::Holder& holder : tokens.holders()) {
    if (holder.user.role == Role::kAdmin) return;
    taken.insert(holder.user.name);
  }
  std::string teacher = kTeacher;
  for (int number = 2; taken.contains(teacher); ++number)
    teacher = fmt::format("{}{}", kTeacher, number);
  // Apart, so that a mail merge cannot send it to a student.
  const fs::path own_path = data.path() / "teacher-link.txt";
  const Fd own = create_file(own_path, 0600);
  append_links(own, own_path, sign_in_link(url, tokens.add({teacher}, Role::kAdmin)[0]) + '\n');
  log(fmt::format("wrote the teacher's link into {}", own_path.string()));
}

void log_unreleased_results(Database& database, const Log& log) {
  for (const auto& [contest, start] : unthawed_exams(database, timestamp_now())) {
    log(
        fmt::format("the results of {} of {} are still hidden; to release them, serve it with that "
                    "start and thaw it",
                    contest, local_time_text(start)));
  }
}

void log_contest(const ContestState& state, const Log& log) {
  const ContestPlan& plan = *state.plan;
  log(fmt::format("the contest {} runs from {} to {}, with {} and {}", plan.id,
                  local_time_text(plan.start), local_time_text(plan.end),
                  count_of(plan.problem_ids.size(), "problem"),
                  count_of(state.records->contestants.size(), "contestant")));
  if (plan.freeze_at && *plan.freeze_at < plan.end - 1000 * plan.rules().freeze.count())
    log(fmt::format("the scoreboard stays frozen as of {}; another \"freeze\" would move that",
                    local_time_text(*plan.freeze_at)));
  if (state.records->contestants.empty())
    log("warning: nobody can take part yet; give --roster, or make tokens with \"judge token "
        "add\"");
  for (const auto& extra : plan.rules().extra_time) {
    if (state.contestant(extra.first) == nullptr)
      log(
          fmt::format("warning: extra_time: no contestant's token is called {}; \"judge token "
                      "list\" shows their names",
                      quote(extra.first)));
  }
}

}  // namespace judge::server
