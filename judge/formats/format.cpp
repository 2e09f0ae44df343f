#include "formats/format.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::formats {

const std::vector<Format>& formats() {
  // A converted package often keeps the main file of its source, so the order matters.
  static const std::vector<Format> all{
      judge_yaml_format(),      icpc_format(), polygon_format(), dmoj_format(),
      library_checker_format(), cms_format(),  tps_format(),     pairs_format()};
  return all;
}

const Format& format_named(const std::string& name) {
  for (const Format& format : formats()) {
    if (name.starts_with(format.name)) return format;
  }
  throw JudgeError("there is no format named " + quote(name));
}

void write_package_file(const Problem& problem, const fs::path& path, std::string_view content,
                        FileTransaction& transaction) {
  const fs::path& folder = problem.origin.folder;
  transaction.write(folder, fs::absolute(path).lexically_relative(fs::absolute(folder / ".")),
                    content);
}

}  // namespace judge::formats
