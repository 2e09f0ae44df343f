#include "base/embedded_files.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {

std::string read_runtime_file(const fs::path& user_folder, const std::string& name) {
  const fs::path own = user_folder / name;
  std::error_code ignored;
  if (!user_folder.empty() && fs::exists(own, ignored)) {
    return decode(read_user_file(own, kMiB)).text;
  }
  if (const auto text = embedded_file("runtime/" + name)) return std::string(*text);
  throw InputError(fmt::format("{} does not exist, and no such file is built in", own.string()));
}

}  // namespace judge
