#include <fmt/core.h>

#include "classroom/dates.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "cli/server_options.hpp"
#include "server/storage/upkeep.hpp"

namespace judge::cli {
namespace {

/// A day alone is kept whole.
server::Timestamp parse_cut_off(const std::string& text) {
  classroom::ClockTime time = classroom::require_clock_time(text);
  if (!time.has_time_of_day) time.reading = std::chrono::floor<std::chrono::days>(time.reading);
  const server::Timestamp cut_off = server::timestamp_of(time.exact_instant());
  if (const server::Timestamp now = server::timestamp_now(); cut_off > now) {
    throw InputError(
        fmt::format("{} is in the future, so nothing would be kept; to remove all, give {}",
                    quote(text), server::format_timestamp(now)));
  }
  return cut_off;
}

/// In days, where "6m" would be taken for months.
server::Timestamp parse_age(const std::string& text) {
  constexpr std::int64_t kMostDays = 36'500;
  return server::timestamp_of(std::chrono::system_clock::now() -
                              std::chrono::days(parse_whole_number(text, 1, kMostDays)));
}

ExitCode run_prune(const Arguments& arguments) {
  if (arguments.has("before") == arguments.has("keep-days"))
    throw InputError("say which are old: either --before DATE or --keep-days N");
  server::Timestamp before = 0;
  read_option(arguments, "before", parse_cut_off, before);
  read_option(arguments, "keep-days", parse_age, before);
  server::DataFolder::require_existing(data_folder_from(arguments));
  server::DataFolder data(data_folder_from(arguments));
  const bool is_dry = arguments.has("dry-run");
  const std::size_t count = is_dry ? server::count_old_submissions(data.database(), before)
                                   : server::remove_old_submissions(data.database(), before);
  print(arguments.has("json")
            ? report::json_document({{"before", server::format_timestamp(before)},
                                     {"submissions", count},
                                     {"is_dry_run", is_dry}})
            : fmt::format("{} {} from before {}.\n", is_dry ? "Would remove" : "Removed",
                          count_of(count, "submission"), server::format_timestamp(before)));
  return kSuccess;
}

}  // namespace

Command prune_command() {
  return {"prune",
          "",
          0,
          0,
          "Remove a server's old submissions, even while it runs",
          "  judge prune --keep-days 180 --dry-run\n"
          "  judge prune --before 2026-09-01 --data /srv/judge\n",
          {{"before", "DATE", "remove those that came before this day or time"},
           {"keep-days", "N", "remove those that are older than so many days"},
           {"dry-run", "", "only count them"},
           data_option(),
           {"json", "", "print one JSON document and nothing else"}},
          run_prune};
}

}  // namespace judge::cli
