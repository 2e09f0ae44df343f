#include "formats/format.hpp"

#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "formats/icpc/generators.hpp"
#include "formats/icpc/load.hpp"
#include "formats/yaml_edit.hpp"

namespace judge::formats {
namespace {

/// The folder of data/ that has the group's last test.
fs::path icpc_data_folder(const Problem& problem, const Group& group) {
  const fs::path data = problem.origin.folder / "data";
  const Test& last = group.tests.back();
  const auto* file = std::get_if<DataFile>(&last.input);
  if (file != nullptr && is_within(file->path, data)) return file->path.parent_path();
  return (data / split(group.name, '~')[0] / last.name.substr(group.name.size() + 1)).parent_path();
}

/// The "data" of generators.yaml that lists that folder's tests, if there is one.
std::optional<Yaml::Entry> icpc_rule_list(const Problem& problem, const Group& group) {
  if (!is_there(generators_file(problem))) return std::nullopt;
  Problem scratch{.origin = problem.origin};
  IcpcPackage package{scratch};
  const FolderRule top = read_generators(package);
  const FolderRule* rule = &top;
  for (const fs::path& name :
       icpc_data_folder(problem, group).lexically_relative(problem.origin.folder / "data")) {
    if (!rule->folders.contains(name)) return std::nullopt;
    rule = &rule->folders.at(name);
  }
  return rule->tests.empty() ? std::nullopt : rule->list;
}

fs::path icpc_test_folder(const Problem& problem, const Group& group) {
  return icpc_rule_list(problem, group) ? problem.origin.folder / "generators/manual"
                                        : icpc_data_folder(problem, group);
}

fs::path save_icpc_test(const Problem& problem, std::size_t index, const NewTest& test,
                        FileTransaction& transaction) {
  const Group& group = problem.judging.groups[index];
  const fs::path folder = icpc_test_folder(problem, group);
  write_package_file(problem, folder / (test.name + ".in"), test.input, transaction);
  write_package_file(problem, folder / (test.name + ".ans"), test.answer, transaction);
  // BAPCtools deletes the tests that it is not told of.
  if (const auto list = icpc_rule_list(problem, group)) {
    const fs::path file = generators_file(problem);
    write_package_file(problem, file,
                       append_named(read_user_file(file, 16 * kMiB), *list, test.name,
                                    {{"copy", "manual/" + test.name}}),
                       transaction);
  }
  return folder / (test.name + ".in");
}

fs::path icpc_test_list(const Problem& problem) {
  return is_there(generators_file(problem)) ? generators_file(problem)
                                            : problem.origin.folder / "data";
}

}  // namespace

Format icpc_format() {
  return {.name = "icpc",
          .markers = "problem.yaml domjudge-problem.ini",
          .weak_markers = "data/secret",
          .load = load_icpc,
          .require_exportable = require_icpc_exportable,
          .write = export_icpc,
          .test_list = icpc_test_list,
          .test_folder = icpc_test_folder,
          .save_test = save_icpc_test};
}

}  // namespace judge::formats
