#include "formats/format.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/judge_yaml/load.hpp"
#include "formats/yaml_edit.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kMostInlineBytes = 1000;
constexpr std::ptrdiff_t kMostInlineLines = 30;
constexpr auto kSavedTestFolder = "regressions";

bool fits_inline(const std::string& input) {
  return input.ends_with('\n') && input.size() <= kMostInlineBytes &&
         std::ranges::count(input, '\n') <= kMostInlineLines &&
         std::ranges::all_of(
             input, [](char symbol) { return symbol == '\n' || (symbol >= ' ' && symbol <= '~'); });
}

void add_to_yaml(const Problem& problem, std::size_t group, const YamlFields& fields,
                 FileTransaction& transaction) {
  const fs::path& file = problem.origin.file;
  const Yaml root = load_yaml(file);
  const Yaml owner = root.find("groups") ? root.at("groups").items().at(group) : root;
  for (const Yaml::Entry& entry : owner.entries()) {
    if (entry.key.text() != "tests") continue;
    write_package_file(problem, file,
                       append_to_list(read_whole(open_user_file(file)), entry.key, fields),
                       transaction);
  }
}

/// No answer is stored, since the reference writes it.
fs::path save_judge_yaml_test(const Problem& problem, std::size_t group, const NewTest& test,
                              FileTransaction& transaction) {
  if (fits_inline(test.input)) {
    add_to_yaml(problem, group, {{"name", test.name}, {"input", test.input}}, transaction);
    return problem.origin.file;
  }
  const std::string name = fmt::format("{}/{}.in", kSavedTestFolder, test.name);
  write_package_file(problem, problem.origin.folder / name, test.input, transaction);
  YamlFields fields{{"files", name}};
  if (test.input.find('\r') != std::string::npos) fields.emplace_back("binary", "true");
  add_to_yaml(problem, group, fields, transaction);
  return problem.origin.folder / name;
}

}  // namespace

Format judge_yaml_format() {
  return {.name = "judge",
          .markers = "judge.yaml judge.yml",
          .load = load_judge_yaml,
          .write = export_judge_yaml,
          .test_list = [](const Problem& problem) { return problem.origin.file; },
          .test_folder = [](const Problem& problem,
                            const Group&) { return problem.origin.folder / kSavedTestFolder; },
          .save_test = save_judge_yaml_test};
}

}  // namespace judge::formats
