#include "load/load.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "load/judge_yaml.hpp"

namespace judge {

Problem load_problem(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    throw InputError(fmt::format("cannot read the problem {}: {}", path.string(), error.message()));
  }
  if (fs::is_directory(status)) {
    for (const char* name : {"judge.yaml", "judge.yml"}) {
      if (fs::exists(path / name, error)) return load_judge_yaml(path / name);
    }
    throw InputError(fmt::format("{} has no judge.yaml; add one, or name the problem's YAML file",
                                 path.string()));
  }
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".yaml" && extension != ".yml") {
    throw InputError(
        fmt::format("{} is not a problem; give a folder with a judge.yaml or a YAML "
                    "file, before any submissions",
                    path.string()));
  }
  return load_judge_yaml(path);
}

}  // namespace judge
