#include "formats/format.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/cms/load.hpp"
#include "formats/generated.hpp"

namespace judge::formats {
namespace {

fs::path cms_test_folder(const Problem& problem, const Group& /*group*/) {
  return problem.origin.folder / "gen/manual";
}

std::size_t cms_number_of(const Test& test) {
  return std::stoul(test.name.substr(test.name.rfind('/') + 1));
}

/// CMS refuses a task whose n_input is not its number of tests.
void count_one_more(const Problem& problem, std::size_t total, FileTransaction& transaction) {
  const fs::path file = problem.origin.folder / "task.yaml";
  if (!is_there(file)) return;
  const Yaml root = load_yaml(file);
  if (given(root, "score_type_parameters"))
    throw InputError("task.yaml states the subtasks in score_type_parameters; add it by hand");
  const auto count = given(root, "n_input");
  if (!count) return;
  std::string bytes = read_user_file(file, 16 * kMiB);
  const std::size_t at = bytes.find(count->text(), std::min(bytes.find("n_input"), bytes.size()));
  if (at == std::string::npos) count->fail("this cannot be changed here; add the test by hand");
  write_package_file(problem, file,
                     bytes.replace(at, count->text().size(), std::to_string(total + 1)),
                     transaction);
}

fs::path save_cms_test(const Problem& problem, std::size_t group, const NewTest& test,
                       FileTransaction& transaction) {
  std::size_t total = 0;
  for (const Group& each : problem.judging.groups)
    total = std::max(total, cms_number_of(each.tests.back()) + 1);
  const Test& last = problem.judging.groups[group].tests.back();
  fs::path input = cms_data_file(problem, total, false);
  if (is_there(cms_data_file(problem, total - 1, false))) {
    if (cms_number_of(last) + 1 != total)
      throw InputError("it would change the numbers of the files in input/; add it by hand");
    write_package_file(problem, input, test.input, transaction);
    write_package_file(problem, cms_data_file(problem, total, true), test.answer, transaction);
  }
  count_one_more(problem, total, transaction);
  const fs::path list = cms_test_list(problem);
  if (list.empty()) return input;
  const std::string name = fmt::format("gen/manual/{}.in", test.name);
  write_package_file(problem, problem.origin.folder / name, test.input, transaction);
  const std::size_t line = std::stoul(last.place.substr(last.place.rfind(':') + 1));
  write_package_file(
      problem, list,
      with_line_after(list, line, (list.filename() == "GEN" ? "#COPY: " : ": COPY ") + name),
      transaction);
  return problem.origin.folder / name;
}

}  // namespace

Format cms_format() {
  return {.name = "cms",
          .markers = "task.yaml task.yaml.orig task.toml",
          .load = load_cms,
          .test_list =
              [](const Problem& problem) {
                const fs::path list = cms_test_list(problem);
                return list.empty() ? problem.origin.folder / "input" : list;
              },
          .test_folder = cms_test_folder,
          .save_test = save_cms_test};
}

}  // namespace judge::formats
