#include "formats/format.hpp"

#include "formats/icpc/export.hpp"
#include "formats/icpc/load.hpp"

namespace judge::formats {
namespace {

fs::path icpc_test_folder(const Problem& /*problem*/, const Group& group) {
  return std::get<DataFile>(group.tests.back().input).path.parent_path();
}

fs::path save_icpc_test(const Problem& problem, std::size_t group, const NewTest& test,
                        FileTransaction& transaction) {
  const fs::path folder = icpc_test_folder(problem, problem.judging.groups[group]);
  write_package_file(problem, folder / (test.name + ".in"), test.input, transaction);
  write_package_file(problem, folder / (test.name + ".ans"), test.answer, transaction);
  return folder / (test.name + ".in");
}

}  // namespace

Format icpc_format() {
  return {.name = "icpc",
          .markers = "problem.yaml domjudge-problem.ini",
          .weak_markers = "data/secret",
          .load = load_icpc,
          .require_exportable = require_icpc_exportable,
          .write = export_icpc,
          .test_list = [](const Problem& problem) { return problem.origin.folder / "data"; },
          .test_folder = icpc_test_folder,
          .save_test = save_icpc_test};
}

}  // namespace judge::formats
