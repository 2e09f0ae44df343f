#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/store.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"

namespace judge::cli {
namespace {

ExitCode run_cache(const Arguments& arguments) {
  const Destinations destinations(arguments);
  const std::string action = arguments.operands.empty() ? "size" : arguments.operands[0];
  if (action != "size" && action != "clean") {
    throw InputError(
        fmt::format("unknown action {}; {}", quote(action), suggest(action, {"size", "clean"})));
  }
  const std::string folder = cache_folder();
  const Bytes limit = cache_size_limit();
  Store store(folder, limit);
  std::string text;
  StoreUsage usage = store.usage();
  if (action == "clean") {
    store.trim(0);
    const Bytes before = std::exchange(usage, store.usage()).size;
    text = fmt::format("Removed {}{}\n", format_size(before - std::min(before, usage.size)),
                       usage.size > 0 ? "; another judge process is using the rest" : "");
  }
  text += fmt::format("{}: {} of at most {} ({}, {})\n", printable(folder), format_size(usage.size),
                      format_size(limit), count_of(usage.programs, "program"),
                      count_of(usage.data_files, "data file"));
  destinations.deliver({{"folder", folder},
                        {"bytes", usage.size},
                        {"limit_bytes", limit},
                        {"programs", usage.programs},
                        {"data_files", usage.data_files}},
                       text);
  return kSuccess;
}

}  // namespace

Command cache_command() {
  return {"cache",
          "[size | clean]",
          0,
          1,
          "Show the size of the cache of programs and test data, or empty it",
          "  judge cache\n"
          "  judge cache clean\n",
          Destinations::options(),
          run_cache};
}

}  // namespace judge::cli
