#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/generated.hpp"
#include "formats/tps/load.hpp"

namespace judge::formats {
namespace {

class TpsListReader {
 public:
  explicit TpsListReader(Problem& problem)
      : problem_(problem),
        folder_(problem.origin.folder),
        header_(read_tps_wrapping(problem, "header")),
        footer_(read_tps_wrapping(problem, "footer")) {}

  TpsTests read() {
    if (const fs::path summary = folder_ / "tests/gen_summary"; is_there(summary)) {
      for (const ListedLine& line : read_listed_lines(problem_, summary)) {
        const std::vector<std::string> words = split_words(line.text);
        if (words.size() > 2 && words[0] != "#")
          built_[words[0]] = {join({words.begin() + 2, words.end()}, " "), line.place, line.number};
      }
    }
    if (is_there(folder_ / "gen/data")) {
      read_data();
    } else if (is_there(folder_ / "tests/mapping")) {
      read_mapping();
    } else {
      throw InputError(
          fmt::format("{} is missing, and so is tests/mapping; {}", (folder_ / "gen/data").string(),
                      is_there(folder_ / "gen/data.py") ? "run \"make -C gen\" to write it"
                                                        : "list the tests there"));
    }
    return std::move(read_);
  }

 private:
  void read_data() {
    std::map<std::string, std::set<std::size_t>> sets;
    std::vector<std::string> subtasks;
    std::string current;
    std::string prefix;  // of its tests' names
    std::size_t count = 0;
    for (const ListedLine& line : read_listed_lines(problem_, folder_ / "gen/data")) {
      const std::vector<std::string> words = split_words(line.text);
      const auto fail = [&](const std::string& message) {
        throw InputError(line.place + ": " + message);
      };
      if (line.text.starts_with('#')) continue;
      if (is_one_of(words[0], "@subtask @testset")) {
        if (words.size() < 2) fail("put a name after " + words[0]);
        sets.try_emplace(current = words[1]);
        prefix = words[0] == "@subtask" ? std::to_string(subtasks.size()) : current;
        if (words[0] == "@subtask") subtasks.push_back(current);
        count = 0;
      } else if (current.empty()) {
        fail("this belongs in a subtask; start one with \"@subtask NAME\"");
      } else if (words[0] == "@include") {
        for (const std::string& name : std::vector(words.begin() + 1, words.end())) {
          if (!sets.contains(name))
            fail(fmt::format("no subtask or test set before this is named {}", quote(name)));
          sets[current].insert(sets[name].begin(), sets[name].end());
        }
      } else if (words[0].starts_with('@')) {
        fail(fmt::format("unknown command {}; {}", quote(words[0]),
                         suggest(words[0], {"@subtask", "@testset", "@include"})));
      } else {
        sets[current].insert(read_.tests.size());
        add(problem_.judging.is_output_only() ? fmt::format("{:02}", read_.tests.size() + 1)
                                              : fmt::format("{}-{:02}", prefix, ++count),
            line);
      }
    }
    for (const std::string& name : subtasks) read_.subtasks[name] = sets[name];
  }

  void read_mapping() {
    std::map<std::string, std::size_t> places;
    for (const ListedLine& line : read_listed_lines(problem_, folder_ / "tests/mapping")) {
      const std::vector<std::string> words = split_words(line.text);
      if (words.size() != 2)
        throw InputError(line.place + ": a line has a subtask and a test; run \"tps gen\" again");
      const auto [known, is_new] = places.emplace(words[1], read_.tests.size());
      read_.subtasks[words[0]].insert(known->second);
      if (is_new)
        add(words[1], built_.contains(words[1]) ? built_.at(words[1]) : ListedLine{"", line.place});
    }
  }

  void add(const std::string& name, const ListedLine& line) {
    if (read_.tests.size() == kMostTests)
      throw InputError(line.place + ": a problem can have at most 100,000 tests; use fewer");
    const fs::path input = package_path(problem_, "tests/" + name + ".in", line.place);
    // A name is a place in the list, so after a change its files may be another test's.
    const bool is_built =
        is_there(input) &&
        (built_.empty() || line.text.empty() ||
         (built_.contains(name) && built_.at(name).text == on_one_line(line.text)));
    Test test{.name = replace_all(name, "/", "-"), .input = DataFile{input}, .place = line.place};
    try {
      if (line.text.empty())
        throw InputError(
            fmt::format("{}: {} is missing; run \"tps gen\"", line.place, input.string()));
      test.input = source_of(line);
    } catch (const InputError&) {
      if (!is_built) throw;
    }
    if (is_built) use_built_files(problem_, test, input, fs::path(input).replace_extension(".out"));
    read_.tests.push_back(std::move(test));
  }

  DataSource source_of(const ListedLine& line) {
    const std::vector<std::string> words = split_words(line.text);
    const std::vector<std::string> arguments(words.begin() + 1, words.end());
    if (is_one_of(words[0], "manual copy")) {
      if (arguments.size() != 1)
        throw InputError(fmt::format("{}: put one file after {}", line.place, words[0]));
      const fs::path file =
          existing_path(problem_, (words[0] == "manual" ? "manual/" : "") + arguments[0],
                        line.place, folder_ / "gen");
      if (header_.empty() && footer_.empty()) return DataFile{file};
      return InlineText{header_ + replace_all(read_user_file(file, 256 * kMiB), "\r\n", "\n") +
                        footer_};
    }
    GeneratorCall call{
        .generator = words[0], .arguments = arguments, .header = header_, .footer = footer_};
    if (add_generator(words[0], line.place).extension() == ".cpp")
      call.for_search = with_testlib_seed(arguments);
    add_named_files(problem_, folder_ / "gen", call);
    return call;
  }

  fs::path add_generator(const std::string& name, const std::string& place) {
    for (const char* extension : {".sh", ".py", ".cpp", ".java"}) {
      fs::path path = package_path(problem_, name + extension, place, folder_ / "gen");
      if (!is_there(path)) continue;
      problem_.authoring.generators[name] = {.path = path, .place = path};
      return path;
    }
    throw InputError(fmt::format("{}: gen/ has no generator named {}; add {}.cpp", place,
                                 quote(name), abbreviate(name)));
  }

  Problem& problem_;
  fs::path folder_;
  std::string header_;
  std::string footer_;
  std::map<std::string, ListedLine> built_;  // the command that made each test of tests/
  TpsTests read_;
};

}  // namespace

std::string read_tps_wrapping(const Problem& problem, const char* part) {
  const fs::path file = problem.origin.folder / fmt::format("gen/input.{}", part);
  return is_there(file) ? read_text_file(problem.origin.files->admit(file), kMiB) : "";
}

TpsTests read_tps_tests(Problem& problem) {
  return TpsListReader(problem).read();
}

}  // namespace judge::formats
