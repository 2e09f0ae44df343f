#include "service/statement.hpp"

namespace judge {

Statement read_statement(const std::vector<std::filesystem::path>& /*files*/,
                         const std::string& /*file_prefix*/) {
  return {};
}

std::string media_type_of(const std::filesystem::path& /*file*/) {
  return "application/octet-stream";
}

}  // namespace judge
