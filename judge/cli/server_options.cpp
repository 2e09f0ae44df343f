#include "cli/server_options.hpp"

#include <fmt/core.h>

#include "cli/common_options.hpp"
#include "server/api/settings.hpp"

namespace judge::cli {

Option data_option() {
  return {"data", "DIR",
          fmt::format("the server's database and files (default: {})",
                      server::ServiceSettings().data.string())};
}

fs::path data_folder_from(const Arguments& arguments) {
  fs::path folder = server::ServiceSettings().data;
  read_option(arguments, "data", parse_not_empty, folder);
  return folder;
}

std::string parse_public_url(const std::string& text) {
  std::ignore = server::http::parse_url(text);
  if (text.find_first_of("?#") != std::string::npos)
    throw InputError("give the server's address alone, such as https://judge.example.edu");
  return text;
}

}  // namespace judge::cli
