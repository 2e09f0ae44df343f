#include <toml++/toml.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

class InfoReader {
 public:
  explicit InfoReader(Problem& problem)
      : problem_(problem), file_(problem.origin.folder / "info.toml") {
    try {
      root_ = toml::parse(read_text_file(file_, kMiB));
    } catch (const toml::parse_error& error) {
      throw InputError(fmt::format("{}: {}", place(error.source()), error.description()));
    }
    Surroundings surroundings{.header_folders = find_common_folder()};
    surroundings.made_files[fs::canonical(problem.origin.folder) / "params.h"] = parameter_macros();
    surroundings_ = std::make_shared<const Surroundings>(std::move(surroundings));
  }

  void read() {
    problem_.name = root_["title"].value_or(problem_.name);
    const double seconds = root_["timelimit"].value_or(0.0);
    if (!(seconds >= 0.001 && seconds <= 86400))
      fail(root_, "give the time limit in seconds, as in timelimit = 2.0");
    // The memory limit is the site's.
    problem_.judging.limits = {.time = Duration(std::llround(seconds * 1e6)),
                               .memory = kGiB,
                               .output = kGiB,
                               .setter_time = std::chrono::seconds(120)};
    problem_.judging.checker = {program(root_["checker"].value_or("checker.cpp"), root_),
                                Protocol::kExitCode};
    read_optional_program(problem_, [&] {
      problem_.authoring.validators.push_back(
          {program(root_["verifier"].value_or("verifier.cpp"), root_), "verifier"});
    });
    problem_.authoring.reference = program("sol/correct.cpp", root_);
    problem_.authoring.submissions.push_back(
        {"sol/correct.cpp", *problem_.authoring.reference, {expect_verdict({Verdict::kAC})}});
    for (const toml::node* solution : items("solutions"))
      read_optional_program(problem_, [&] { read_solution(named_table(*solution)); });
    for (const toml::node* tests : items("tests")) read_tests(named_table(*tests));
    if (count_ == 0) fail(root_, "the problem has no tests; add a [[tests]] table");
    make_pass_fail(problem_.judging);
    if (is_there(problem_.origin.folder / "task.md"))
      problem_.origin.statements.push_back(problem_.origin.folder / "task.md");
    for (const auto& [key, value] : root_) {
      if (is_one_of(key.str(), "title timelimit forum checker verifier tests solutions params"))
        continue;
      problem_.warnings.push_back(
          fmt::format("{}: the key {} is not part of the format, and has no effect",
                      place(key.source()), quote(key.str())));
    }
  }

 private:
  [[nodiscard]] std::string place(const toml::source_region& region) const {
    return fmt::format("{}:{}:{}", file_.string(), region.begin.line, region.begin.column);
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
    throw InputError(fmt::format("{}: {}", place(node.source()), message));
  }

  [[nodiscard]] std::vector<const toml::node*> items(const char* key) const {
    std::vector<const toml::node*> found;
    const toml::node* node = root_.get(key);
    if (node == nullptr) return found;
    if (!node->is_array()) fail(*node, fmt::format("write each one as a [[{}]] table", key));
    for (const toml::node& item : *node->as_array()) found.push_back(&item);
    return found;
  }

  [[nodiscard]] const toml::table& named_table(const toml::node& item) const {
    if (!item.is_table() || !(*item.as_table())["name"].is_string())
      fail(item, "this needs a name, as in name = \"random.cpp\"");
    return *item.as_table();
  }

  /// The repository keeps its headers above the problems. An archive must bring its own.
  std::vector<fs::path> find_common_folder() {
    fs::path folder = fs::canonical(problem_.origin.folder);
    for (int level = 0; level < 4; ++level, folder = folder.parent_path()) {
      const fs::path common = folder / "common";
      // A download of the repository has no .git, but these headers mark its folder.
      if (level > 0 && problem_.origin.files->reach() == PackageFiles::Reach::kRepository &&
          !fs::is_symlink(common) &&
          (is_there(common / "random.h") || is_there(common / "testlib.h")))
        problem_.origin.files->add_root(common);
      if (is_folder(common) && problem_.origin.files->contains(common)) return {common};
    }
    problem_.warnings.emplace_back(
        "there is no folder common/ in or above the problem, so its programs may lack random.h and "
        "testlib.h; copy it from the repository");
    return {};
  }

  [[nodiscard]] std::string parameter_macros() const {
    std::string text;
    const toml::table* parameters = root_["params"].as_table();
    if (parameters == nullptr) return text;
    for (const auto& [name, value] : *parameters) {
      if (!value.is_number() && !value.is_string())
        fail(value, "a parameter must be a number or a string");
      text += value.is_integer()
                  ? fmt::format("#define {} (long long){}\n", name.str(), value.value_or(0L))
              : value.is_string()
                  ? fmt::format("#define {} \"{}\"\n", name.str(), value.value_or(std::string()))
                  : fmt::format("#define {} {:#}\n", name.str(), value.value_or(0.0));
    }
    return text;
  }

  [[nodiscard]] ProgramSource program(const std::string& name, const toml::node& node) const {
    const std::string where = place(node.source());
    return {.path = existing_path(problem_, name, where),
            .language = name.ends_with(".cpp") ? "cpp17" : "",
            .place = where,
            .surroundings = surroundings_};
  }

  void read_solution(const toml::table& table) {
    const std::string name = "sol/" + table["name"].value_or(std::string());
    DeclaredSubmission solution{printable(name), program(name, table)};
    if (table["function"].value_or(false)) {
      solution.source.companions = {program("grader/grader.cpp", table).path};
      Surroundings surroundings = *surroundings_;
      surroundings.header_folders.push_back(fs::canonical(problem_.origin.folder) / "grader");
      solution.source.surroundings = std::make_shared<const Surroundings>(std::move(surroundings));
    }
    const std::map<std::string, Verdicts> kinds{
        {"wa", {Verdict::kWA}},
        {"re", {Verdict::kRE, Verdict::kMLE, Verdict::kOLE}},
        {"tle", {Verdict::kTLE}}};
    const std::string expected = lower_case(table["expect"].value_or(std::string("ac")));
    if (!expected.empty() && expected != "ac" && !kinds.contains(expected))
      fail(table, "expect must be \"WA\", \"RE\" or \"TLE\"");
    Expectation expectation{.permitted = {Verdict::kAC}};
    for (const auto& [kind, verdicts] : kinds) {
      const bool is_required = kind == expected || table["wrong"].value_or(false);
      if (is_required) expectation.required.insert(verdicts.begin(), verdicts.end());
      if (is_required || table["allow_" + kind].value_or(false))
        expectation.permitted.insert(verdicts.begin(), verdicts.end());
    }
    if (expectation.permitted.size() == 1) expectation.speed = Expectation::Speed::kFastEnough;
    if (expected == "tle") expectation.speed = Expectation::Speed::kTooSlow;
    solution.expectations.push_back(std::move(expectation));
    problem_.authoring.submissions.push_back(std::move(solution));
  }

  void read_tests(const toml::table& table) {
    const fs::path name = table["name"].value_or(std::string());
    const std::string where = place(table.source());
    const long number = table["number"].value_or(-1L);
    if (number < 0) fail(table, "say how many tests it makes, as in number = 10");
    const bool is_copied = name.extension() == ".in";
    if (!is_copied && number > 0)
      problem_.authoring.generators[name.stem()] = program("gen/" + name.string(), table);
    std::vector<Group>& groups = problem_.judging.groups;
    const bool is_sample = name.stem() == "example" && (groups.empty() || groups.back().sample);
    for (long index = 0; index < number; ++index) {
      if (groups.empty() || groups.back().sample != is_sample)
        groups.push_back({.name = is_sample ? "samples" : "tests", .sample = is_sample});
      Test test{.name = fmt::format("{}_{:02}", name.stem().string(), index),
                .input = GeneratorCall{.generator = name.stem(),
                                       .arguments = {std::to_string(index)},
                                       .for_search = {"{seed}"}},
                .place = where};
      if (is_copied)
        test.input = DataFile{existing_path(problem_, "gen/" + test.name + ".in", where), true};
      add_test(groups.back(), std::move(test), count_);
    }
  }

  Problem& problem_;
  fs::path file_;
  toml::table root_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::size_t count_ = 0;
};

void load_library_checker(Problem& problem) {
  InfoReader(problem).read();
  const fs::path file = problem.origin.folder / "hash.json";
  if (!is_there(file)) return;
  try {
    const auto hashes =
        nlohmann::json::parse(read_text_file(problem.origin.files->admit(file), 64 * kMiB));
    Lock lock;
    for (const Group& group : problem.judging.groups) {
      for (const Test& test : group.tests) {
        const std::string name = test.name.substr(group.name.size() + 1);
        lock.push_back(
            {test.name, hashes.value(name + ".in", ""), hashes.value(name + ".out", "")});
      }
    }
    problem.authoring.published_hashes = std::move(lock);
  } catch (const nlohmann::json::exception&) {
    problem.warnings.push_back(file.string() + " is damaged, so the data is not compared with it");
  }
}

}  // namespace

Format library_checker_format() {
  return {.name = "library-checker", .markers = "info.toml", .load = load_library_checker};
}

}  // namespace judge::formats
