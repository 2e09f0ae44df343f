#include "cli/output.hpp"

#include <unistd.h>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

void print(std::string_view text) {
  // A reader such as head may stop early, which is no failure.
  if (!try_write(STDOUT_FILENO, text) && errno != EPIPE) throw_system_error("write the output");
}

void print_note(std::string_view text) {
  try_write(STDERR_FILENO, printable(text) + '\n');
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_note("warning: " + warning);
}

std::vector<Option> Destinations::options() {
  return {{"json", "", "print one JSON document and nothing else"},
          {"report", "FILE", "also write the result to FILE.json; may be repeated"}};
}

Destinations::Destinations(const Arguments& arguments) : wants_json_(arguments.has("json")) {
  if (arguments.has("report")) files_ = arguments.options.at("report");
  for (const fs::path file : files_) {
    if (lower_case(file.extension().string()) != ".json") {
      throw InputError(fmt::format("--report {}: this release writes only .json", file.string()));
    }
    const fs::path folder = fs::absolute(file).parent_path();
    if (access(folder.c_str(), W_OK | X_OK) < 0 || !fs::is_directory(folder) ||
        fs::is_directory(file)) {
      throw InputError(fmt::format(
          "--report {}: give a file in a folder that exists and can be written", file.string()));
    }
  }
}

void Destinations::deliver(const std::function<std::string()>& json, std::string_view text) const {
  const std::string document = wants_json_ || !files_.empty() ? json() : "";
  // A file that cannot be written must neither lose the result nor add a second document to it.
  if (!wants_json_) print(text);
  for (const std::string& file : files_) replace_file(file, document);
  if (wants_json_) print(document);
}

}  // namespace judge
