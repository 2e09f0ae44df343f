#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "cli/server_options.hpp"
#include "server/storage/upkeep.hpp"

namespace judge::cli {
namespace {

ExitCode run_backup(const Arguments& arguments) {
  const std::string folder =
      with_place("DIR", [&] { return parse_not_empty(arguments.operands[0]); });
  const server::Backup backup = server::back_up(data_folder_from(arguments), folder);
  print(arguments.has("json")
            ? report::json_document({{"folder", folder},
                                     {"submissions", backup.submissions},
                                     {"files", backup.files},
                                     {"bytes", backup.size}})
            : printable(fmt::format(
                  "{} holds {} and {}, {} in all. To restore it, serve with --data {}\n", folder,
                  count_of(backup.submissions, "submission"), count_of(backup.files, "file"),
                  format_size(backup.size), folder)));
  return kSuccess;
}

}  // namespace

Command backup_command() {
  return {"backup",
          "DIR",
          1,
          1,
          "Copy a server's data into a new folder, even while it runs",
          "  judge backup before-the-exam\n"
          "  judge backup /mnt/safe/judge-monday --data /srv/judge\n",
          {data_option(), {"json", "", "print one JSON document and nothing else"}},
          run_backup};
}

}  // namespace judge::cli
