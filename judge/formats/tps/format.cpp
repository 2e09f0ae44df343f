#include "formats/format.hpp"

#include "base/text.hpp"
#include "formats/generated.hpp"
#include "formats/tps/load.hpp"

namespace judge::formats {
namespace {

fs::path tps_test_list(const Problem& problem) {
  fs::path list = problem.origin.folder / "gen/data";
  if (!is_there(list) || is_there(problem.origin.folder / "gen/data.py")) {
    throw InputError("--save adds to " + list.string() +
                     ", which this task does not keep by hand; take the input from --json");
  }
  return list;
}

fs::path tps_test_folder(const Problem& problem, const Group& /*group*/) {
  return problem.origin.folder / "gen/manual";
}

fs::path save_tps_test(const Problem& problem, std::size_t index, const NewTest& test,
                       FileTransaction& transaction) {
  const Group& group = problem.judging.groups[index];
  const fs::path list = tps_test_list(problem);
  std::size_t last_line = 0;
  bool is_inside = false;
  for (const ListedLine& line : read_listed_lines(problem, list)) {
    const std::vector<std::string> words = split_words(line.text);
    if (is_one_of(words[0], "@subtask @testset"))
      is_inside = words[0] == "@subtask" && group_name_of(words.back()) == group.name;
    if (is_inside && !line.text.starts_with('#')) last_line = line.number;
  }
  const std::string header = read_tps_wrapping(problem, "header");
  const std::string footer = read_tps_wrapping(problem, "footer");
  std::string_view input = test.input;
  if (!input.starts_with(header) || !input.substr(header.size()).ends_with(footer))
    throw InputError("it lacks the header or the footer that every input gets; add it by hand");
  input = input.substr(header.size(), input.size() - header.size() - footer.size());
  fs::path file = tps_test_folder(problem, group) / (test.name + ".in");
  write_package_file(problem, file, input, transaction);
  write_package_file(problem, list, with_line_after(list, last_line, "manual " + test.name + ".in"),
                     transaction);
  return file;
}

}  // namespace

Format tps_format() {
  return {.name = "tps",
          // Other tools have a problem.json too.
          .markers = "subtasks.json",
          .weak_markers = "gen/data tests/mapping",
          .load = load_tps,
          .test_list = tps_test_list,
          .test_folder = tps_test_folder,
          .save_test = save_tps_test};
}

}  // namespace judge::formats
