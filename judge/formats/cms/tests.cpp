// Reads gen/GEN, and the gen/cases.gen of task-maker that takes its place.

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/cms/load.hpp"
#include "formats/generated.hpp"

namespace judge::formats {
namespace {

constexpr auto kDefaultProgram = "default";

class CmsListReader {
 public:
  explicit CmsListReader(Problem& problem) : problem_(problem) {}

  CmsTests read(const fs::path& list) {
    if (const auto path = find_cms_source(problem_, "gen/generator gen/generatore"))
      add_generator(kDefaultProgram, *path);
    const bool is_plain = list.filename() == "GEN";
    if (const auto path = find_cms_source(problem_, "gen/validator gen/valida"))
      validators_[kDefaultProgram] = {*path, {"$INPUT", "$ST_NUM"}};
    first_number_ = is_plain ? 1 : 0;
    for (const ListedLine& line : read_listed_lines(problem_, list)) {
      place_ = line.place;
      is_plain ? read_plain_line(line.text) : read_cases_line(line.text);
    }
    add_dependencies();
    mark_seeds();
    return std::move(read_);
  }

 private:
  struct ValidatorCall {
    fs::path path;
    std::vector<std::string> arguments;
  };

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(place_ + ": " + message);
  }

  void read_plain_line(const std::string& line) {
    const std::size_t mark = std::min(line.find('#'), line.size());
    if (mark > 0) return add_generated(kDefaultProgram, split_words(line.substr(0, mark)));
    const std::string comment(trim(split(line.substr(1), '#')[0]));
    const std::string command = comment.substr(0, comment.find(':') + 1);
    const std::string rest(trim(comment.substr(command.size())));
    if (command == "ST:") start_subtask(rest);
    if (command == "COPY:") add_copy(rest);
    if (command == "STNAME:") current_subtask().name = rest;
    if (command == "STDEP:") depend_on(split_words(rest));
  }

  void read_cases_line(const std::string& line) {
    const bool is_command = line.starts_with(':');
    std::vector<std::string> words = with_place(
        place_, [&] { return split_command(split(line.substr(is_command ? 1 : 0), '#')[0]); });
    if (words.empty()) return;
    if (!is_command) return add_generated(generator_, std::move(words));
    const std::string command = words[0];
    const std::vector<std::string> commands{"GEN", "VAL",        "SUBTASK", "COPY",
                                            "RUN", "CONSTRAINT", "STDEP"};
    if (std::ranges::count(commands, command) == 0)
      fail(fmt::format("unknown command {}; {}", quote(command), suggest(command, commands)));
    if (words.size() < 2) fail(command + " needs more words after it");
    const std::vector<std::string> rest(words.begin() + 2, words.end());
    if (command == "GEN" || command == "VAL") name_program(command == "GEN", words[1], rest);
    if (command == "COPY") add_copy(words[1]);
    if (command == "RUN") add_generated(words[1], rest);
    if (command == "STDEP") depend_on({words.begin() + 1, words.end()});
    if (command == "SUBTASK") start_subtask(words[1]);
    if (command == "SUBTASK" && !rest.empty()) current_subtask().name = join(rest, " ");
  }

  /// Defines it if a path follows its name, and else takes it for the rest of the subtask.
  void name_program(bool is_generator, const std::string& name,
                    const std::vector<std::string>& rest) {
    if (rest.empty()) {
      if (!is_generator && !validators_.contains(name))
        fail(fmt::format("no validator is named {}; define it first", quote(name)));
      (is_generator ? generator_ : validator_) = name;
      return;
    }
    const fs::path path = existing_path(problem_, rest[0], place_);
    std::vector<std::string> words(rest.begin() + 1, rest.end());
    if (is_generator) {
      add_generator(name, path);
      parameters_[name] = std::move(words);
    } else {
      validators_[name] = {path,
                           words.empty() ? std::vector<std::string>{"$INPUT", "$ST_NUM"} : words};
    }
  }

  void add_generator(const std::string& name, const fs::path& path) {
    generators_[name] = path.stem();
    problem_.authoring.generators[path.stem()] = cms_program(problem_, path);
  }

  Subtask& current_subtask() {
    if (read_.subtasks.empty()) fail("this belongs in a subtask; start one before it");
    return read_.subtasks.back();
  }

  void start_subtask(const std::string& points) {
    const std::optional<double> value = parse_number(points);
    if (!value || *value < 0)
      fail(fmt::format("a subtask's points are a number, not {}", quote(points)));
    if (read_.subtasks.empty() && !read_.tests.empty())
      fail("tests come before this first subtask; move them into one");
    read_.subtasks.push_back({.name = fmt::format("subtask{}", read_.subtasks.size() + 1),
                              .points = *value,
                              .place = place_,
                              .is_sample = read_.subtasks.empty() && *value == 0});
    generator_ = validator_ = kDefaultProgram;
  }

  void depend_on(const std::vector<std::string>& names) {
    std::ignore = current_subtask();
    for (const std::string& name : names)
      dependencies_.push_back({read_.subtasks.size() - 1, name, place_});
  }

  void add_copy(const std::string& name) {
    const fs::path file = package_path(problem_, name, place_);
    const fs::path built = cms_data_file(problem_, read_.tests.size(), false);
    add(DataFile{is_there(file) || !is_there(built) ? existing_path(problem_, name, place_)
                                                    : built});
  }

  void add_generated(const std::string& name, std::vector<std::string> arguments) {
    // Only examples are shown to contestants, and those are written by hand.
    if (!read_.subtasks.empty()) read_.subtasks.back().is_sample = false;
    const fs::path built = cms_data_file(problem_, read_.tests.size(), false);
    if (!generators_.contains(name) && name != kDefaultProgram)
      fail(fmt::format("no generator is named {}; define it first", quote(name)));
    if (!generators_.contains(name) && !is_there(built))
      fail(fmt::format("{} is missing, and there is no gen/generator.* to make it; add either",
                       built.string()));
    if (!generators_.contains(name)) return add(DataFile{built});
    std::map<std::string, std::string> values;
    for (std::size_t i = 0; i < std::min(arguments.size(), parameters_[name].size()); ++i)
      values['$' + parameters_[name][i]] = arguments[i];
    GeneratorCall call{generators_.at(name), std::move(arguments)};
    add_named_files(problem_, problem_.origin.folder, call);
    add(std::move(call), std::move(values));
  }

  void add(DataSource input, std::map<std::string, std::string> values = {}) {
    if (read_.tests.size() == kMostTests)
      fail("a problem can have at most 100,000 tests; use fewer");
    Test test{.name = fmt::format("{:03}", read_.tests.size()),
              .input = std::move(input),
              .place = place_};
    if (const auto found = validators_.find(validator_); found != validators_.end()) {
      const bool has_subtask = !read_.subtasks.empty();
      values["$INPUT"] = "/dev/stdin";
      values["$ST_NUM"] =
          std::to_string(has_subtask ? read_.subtasks.size() - 1 + first_number_ : 0);
      values["$ST_NAME"] = has_subtask ? read_.subtasks.back().name : "";
      const fs::path& path = found->second.path;
      std::vector<std::string>& arguments = test.settings.validator_arguments[path.stem()];
      for (const std::string& word : found->second.arguments)
        arguments.push_back(values.contains(word) ? values.at(word) : word);
      std::vector<Validator>& all = problem_.authoring.validators;
      if (std::ranges::count(all, path.stem().native(), &Validator::name) == 0)
        all.push_back(
            {.source = cms_program(problem_, path), .name = path.stem(), .is_optional = true});
    }
    if (!read_.subtasks.empty()) read_.subtasks.back().tests.insert(read_.tests.size());
    read_.tests.push_back(std::move(test));
  }

  /// A subtask has the tests of those that it names, or with * of all before it.
  void add_dependencies() {
    std::vector<Subtask>& subtasks = read_.subtasks;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const auto& [index, name, place] : dependencies_) {
        if (name != "*" && std::ranges::count(subtasks, name, &Subtask::name) == 0)
          throw InputError(
              fmt::format("{}: no subtask is named {}; correct it", place, quote(name)));
        std::set<std::size_t>& tests = subtasks[index].tests;
        const std::size_t before = tests.size();
        for (std::size_t other = 0; other < subtasks.size(); ++other) {
          if (name == "*" ? other < index : other != index && subtasks[other].name == name)
            tests.insert(subtasks[other].tests.begin(), subtasks[other].tests.end());
        }
        has_grown |= tests.size() > before;
        subtasks[index].is_sample = false;
      }
    }
  }

  /// The format has no placeholder, but a last number that differs in every line is the seed.
  void mark_seeds() {
    std::map<std::string, std::vector<GeneratorCall*>> calls;
    for (Test& test : read_.tests) {
      if (auto* call = std::get_if<GeneratorCall>(&test.input))
        calls[call->generator].push_back(call);
    }
    for (const auto& [generator, own] : calls) {
      std::set<std::string> last_words;
      for (const GeneratorCall* call : own) {
        if (call->arguments.size() > 1 && std::ranges::all_of(call->arguments.back(), is_digit))
          last_words.insert(call->arguments.back());
      }
      if (last_words.size() * 4 < own.size() * 3) continue;
      for (GeneratorCall* call : own) {
        call->for_search = call->arguments;
        if (!call->for_search.empty()) call->for_search.back() = "{seed}";
      }
    }
  }

  struct Dependency {
    std::size_t subtask;
    std::string name;
    std::string place;
  };

  Problem& problem_;
  CmsTests read_;
  std::string place_;
  std::size_t first_number_ = 0;                   // of a subtask, as validators are told
  std::map<std::string, std::string> generators_;  // ours, by the list's names
  std::map<std::string, std::vector<std::string>> parameters_;
  std::map<std::string, ValidatorCall> validators_;
  std::string generator_ = kDefaultProgram;
  std::string validator_ = kDefaultProgram;
  std::vector<Dependency> dependencies_;
};

CmsTests list_cms_inputs(const Problem& problem, const std::optional<Yaml>& count) {
  CmsTests read;
  const std::size_t stated = count ? count->integer(0, kMostTests) : 0;
  for (std::size_t i = 0; count ? i < stated : is_there(cms_data_file(problem, i, false)); ++i) {
    const fs::path input = cms_data_file(problem, i, false);
    if (count && !is_there(input))
      count->fail(fmt::format("{} is missing, and there is no gen/GEN to make it; add either",
                              input.string()));
    read.tests.push_back(
        {.name = fmt::format("{:03}", i), .input = DataFile{input}, .place = input});
  }
  return read;
}

}  // namespace

fs::path cms_test_list(const Problem& problem) {
  for (const char* name : {"gen/cases.gen", "gen/GEN"}) {
    if (is_there(problem.origin.folder / name)) return problem.origin.folder / name;
  }
  return {};
}

fs::path cms_data_file(const Problem& problem, std::size_t number, bool is_answer) {
  return problem.origin.folder /
         fmt::format("{0}/{0}{1}.txt", is_answer ? "output" : "input", number);
}

CmsTests read_cms_tests(Problem& problem, const std::optional<Yaml>& count) {
  const fs::path list = cms_test_list(problem);
  if (const fs::path newer = problem.origin.folder / "gen/gen.toml";
      list.empty() && !count && is_there(newer))
    refuse(newer, "task-maker's gen.toml",
           "run task-maker once, which writes task.yaml and input/");
  CmsTests read =
      list.empty() ? list_cms_inputs(problem, count) : CmsListReader(problem).read(list);
  const std::size_t total = read.tests.size();
  if (total == 0) {
    throw InputError(
        fmt::format("{}: the task has no tests; list them in gen/GEN, or put them into input/",
                    problem.origin.folder.string()));
  }
  // The numbers shift with every line that comes or goes, so the files would be other tests'.
  const bool is_stale = !problem.authoring.generators.empty() &&
                        is_there(cms_data_file(problem, 0, false)) &&
                        (!is_there(cms_data_file(problem, total - 1, false)) ||
                         is_there(cms_data_file(problem, total, false)));
  if (is_stale) {
    problem.warnings.push_back(
        fmt::format("input/ does not hold the {} of {}, so they are generated",
                    count_of(total, "test"), list.string()));
  }
  for (std::size_t i = 0; i < total && !is_stale; ++i)
    use_built_files(problem, read.tests[i], cms_data_file(problem, i, false),
                    cms_data_file(problem, i, true));
  return read;
}

}  // namespace judge::formats
