#include "formats/icpc/generators.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "language/pattern.hpp"

namespace judge::formats {
namespace {

constexpr auto kTestRuleKeys =
    "generate copy count match in ans out yaml interaction in.statement ans.statement in.download "
    "ans.download input";
/// It decides the tests' numbers, and which a group can include.
constexpr auto kTopFolderOrder =
    "sample secret invalid_output invalid_answer invalid_input valid_output";
constexpr long kMostRepeats = 1000;

bool is_test_rule(const Yaml& node) {
  return !node.is_map() || std::ranges::any_of(node.entries(), [](const Yaml::Entry& entry) {
    return is_one_of(entry.key.text(), kTestRuleKeys);
  });
}

/// The values that {count} takes.
std::vector<long> counts_of(const Yaml& rule) {
  const auto node = rule.is_map() ? given(rule, "count") : std::nullopt;
  if (!node) return {1};
  std::vector<long> counts;
  constexpr long kLargest = 1'000'000'000'000'000'000;
  if (node->is_list()) {
    for (const Yaml& item : node->items()) counts.push_back(item.integer(-kLargest, kLargest));
  } else if (const std::size_t dots = node->text().find("..="); dots != std::string::npos) {
    const auto first = parse_number(node->text().substr(0, dots));
    const auto last = parse_number(node->text().substr(dots + 3));
    for (double value = first.value_or(1);
         first && last && value <= *last && std::ssize(counts) <= kMostRepeats; ++value)
      counts.push_back(static_cast<long>(std::clamp(value, -1e18, 1e18)));
  } else {
    for (long value = 1; value <= node->integer(1, kMostRepeats); ++value) counts.push_back(value);
  }
  if (counts.empty() || std::ssize(counts) > kMostRepeats)
    node->fail("give from 1 to 1000 values: a number of them, a list, or a range such as 3..=7");
  return counts;
}

/// A list numbers its entries and keeps their order. A map's are taken by their names.
std::vector<Yaml::Entry> children_of(const Yaml& folder) {
  const auto data = given(folder, "data");
  if (!data) return {};
  std::vector<Yaml::Entry> children;
  for (const Yaml& item : data->items()) {
    if (data->is_list() && (!item.is_map() || item.entries().size() != 1))
      item.fail("an item of this list is one name with its rule, as in \"- small: gen.py 5\"");
    children.insert(children.end(), item.entries().begin(), item.entries().end());
  }
  if (!data->is_list())
    std::ranges::stable_sort(children, {}, [](const Yaml::Entry& each) { return each.key.text(); });
  return children;
}

std::size_t count_numbered_tests(const Yaml& folder) {
  std::size_t total = 0;
  for (const auto& [key, rule] : children_of(folder)) {
    if (!is_test_rule(rule)) {
      total += count_numbered_tests(rule);
    } else if (folder.at("data").is_list()) {
      total += counts_of(rule).size();
    }
  }
  return total;
}

std::string with_test_number(std::size_t number, std::size_t total, const std::string& name) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), name.empty() ? "" : "-",
                     name);
}

Yaml with_constants(const Yaml& node, const std::map<std::string, std::string>& constants) {
  Yaml::Data copy = node.node();
  copy.text = substitute(copy.text, constants);
  for (Yaml& item : copy.items) item = with_constants(item, constants);
  for (Yaml::Entry& entry : copy.entries) entry.value = with_constants(entry.value, constants);
  return Yaml(std::make_shared<const Yaml::Data>(std::move(copy)));
}

class GeneratorsReader {
 public:
  GeneratorsReader(IcpcPackage& package, Yaml root)
      : package_(package),
        problem_(package.problem),
        root_(std::move(root)),
        folder_(problem_.origin.folder / "generators"),
        numbered_tests_(count_numbered_tests(root_)) {
    if (package.surroundings) constants_ = package.surroundings->constants;
  }

  FolderRule read() {
    const Inherited top = Inherited().with(root_);
    const auto secret = given(given(root_, "data").value_or(root_), "secret");
    reference_ = secret && secret->is_map() ? top.with(*secret).solution : top.solution;
    if (reference_)
      warn_on_error(problem_, [&] { problem_.authoring.reference = solution_of(*reference_); });
    return read_folder(root_, Inherited(), true);
  }

 private:
  /// What a rule takes from the folders above it.
  struct Inherited {
    std::optional<Yaml> solution;
    std::string salt;
    unsigned retries = 0;

    [[nodiscard]] Inherited with(const Yaml& map) const {
      Inherited own = *this;
      if (!map.is_map()) return own;
      if (map.find("solution")) own.solution = given(map, "solution");
      if (const auto node = given(map, "random_salt")) own.salt = node->text();
      if (const auto node = given(map, "retries"))
        own.retries = static_cast<unsigned>(node->integer(1, 100'000) - 1);
      return own;
    }
  };

  FolderRule read_folder(const Yaml& map, const Inherited& above, bool is_top) {
    FolderRule folder;
    for (const char* key : {"testdata.yaml", "test_group.yaml"}) {
      if (const auto node = given(map, key)) folder.settings = with_constants(*node, constants_);
    }
    for (const Yaml::Entry& entry : map.entries()) {
      if (entry.key.text() == "data") folder.list = entry;
    }
    const std::map<std::string, TestRule> included = read_includes(map);
    std::vector<Yaml::Entry> children = children_of(map);
    if (is_top) {
      const std::vector<std::string> order = split_words(kTopFolderOrder);
      std::ranges::stable_sort(children, {}, [&](const Yaml::Entry& each) {
        return std::ranges::find(order, each.key.text()) - order.begin();
      });
    }
    const bool is_numbered = folder.list && folder.list->value.is_list();
    const std::size_t folders = std::ranges::count_if(
        children, [](const Yaml::Entry& each) { return !is_test_rule(each.value); });
    for (const auto& [key, rule] : children) {
      const std::string& name = key.text();
      if (name.find('/') != std::string::npos || name.starts_with('.') ||
          (name.empty() && !is_numbered))
        key.fail(quote(name) + " cannot be the name of a file; use letters, digits, - and _");
      if (is_test_rule(rule)) {
        read_tests(name, rule, above.with(map).with(rule), is_numbered, folder);
        continue;
      }
      const std::string own =
          is_numbered ? with_test_number(folder.folders.size() + 1, folders, name) : name;
      folder.folders[own] = read_folder(rule, above.with(map), false);
      add_below(folder.folders[own], known_[name].emplace_back());
    }
    folder.tests.insert(included.begin(), included.end());
    return folder;
  }

  static void add_below(const FolderRule& folder, std::map<std::string, TestRule>& tests) {
    tests.insert(folder.tests.begin(), folder.tests.end());
    for (const auto& inner : folder.folders) add_below(inner.second, tests);
  }

  std::map<std::string, TestRule> read_includes(const Yaml& map) {
    std::map<std::string, TestRule> tests;
    const auto list = given(map, "include");
    for (const Yaml& key : list ? list->items() : std::vector<Yaml>()) {
      const auto& found = known_[key.text()];
      if (found.size() != 1)
        key.fail(fmt::format("{} test or group before this is named {}",
                             found.empty() ? "no" : "more than one", quote(key.text())));
      tests.insert(found[0].begin(), found[0].end());
    }
    if ((rules_ += tests.size()) > kMostTests)
      map.fail("a problem can have at most 100,000 tests; use fewer");
    for (auto& test : tests) test.second.unnumbered.clear();
    return tests;
  }

  void read_tests(const std::string& key, const Yaml& rule, const Inherited& inherited,
                  bool is_numbered, FolderRule& folder) {
    const std::vector<long> counts = counts_of(rule);
    const auto [least, most] = std::ranges::minmax(counts);
    const std::size_t width =
        most - least + 1 == std::ssize(counts)
            ? std::max(std::to_string(least).size(), std::to_string(most).size())
            : 1;
    for (const long count : counts) {
      if (++rules_ > kMostTests) rule.fail("a problem can have at most 100,000 tests; use fewer");
      const std::string suffix =
          rule.is_map() && given(rule, "count") ? fmt::format("-{:0{}}", count, width) : "";
      const std::string name =
          (is_numbered ? with_test_number(++last_number_, numbered_tests_, key) : key) + suffix;
      std::optional<TestRule> test = read_test(rule, inherited, count);
      if (!test) continue;
      if (is_numbered) test->unnumbered = without_test_number(name + ".in");
      folder.tests[name] = *test;
      known_[key].push_back({{name, std::move(*test)}});
    }
  }

  /// Nothing for one that only names a file of data/, or only shows in the statement.
  std::optional<TestRule> read_test(const Yaml& node, const Inherited& inherited, long count) {
    const auto part = [&](const char* key) {
      return node.is_map() ? given(node, key) : std::nullopt;
    };
    const std::optional<Yaml> command = node.is_scalar()   ? node
                                        : part("generate") ? part("generate")
                                                           : part("input");
    std::optional<DataSource> input;
    TestRule rule{{.place = node.place()}};
    if (command && trim(command->text()).ends_with(".in") &&
        split_words(command->text()).size() == 1) {
      read_copy(*command, input, rule);
    } else if (command) {
      input = call_of(*command, inherited, count);
    }
    if (const auto copy = part("copy")) read_copy(*copy, input, rule);
    for (const auto& [key, target] :
         {std::pair{"in", &input}, {"ans", &rule.test.answer}, {"out", &rule.output}}) {
      if (const auto text = part(key))
        *target = InlineText{text->text() +
                             (text->text().empty() || text->text().ends_with('\n') ? "" : "\n")};
    }
    if (const auto settings = part("yaml"))
      rule.settings = with_constants(
          settings->is_scalar() ? parse_yaml(settings->text(), settings->place()) : *settings,
          constants_);
    if (!input) return std::nullopt;
    rule.test.input = std::move(*input);
    const std::optional<Yaml>& solution = inherited.solution;
    if (!rule.test.answer && solution && (!reference_ || solution->text() != reference_->text()) &&
        problem_.judging.has_plain_answers()) {
      problem_.authoring.generators[solution->text()] = solution_of(*solution);
      rule.test.answer = GeneratorCall{.generator = solution->text(), .solves = true};
    }
    return rule;
  }

  void read_copy(const Yaml& node, std::optional<DataSource>& input, TestRule& rule) const {
    const std::string text(trim(node.text()));
    const std::string stem = text.ends_with(".in") ? text.substr(0, text.size() - 3) : text;
    const auto file = [&](const char* extension) {
      return package_path(problem_, stem + extension, node.place(), folder_);
    };
    if (is_there(file(".in"))) input = DataFile{file(".in")};
    if (is_there(file(".ans"))) rule.test.answer = DataFile{file(".ans")};
    if (is_there(file(".out"))) rule.output = DataFile{file(".out"), true};
    if (is_there(file(".yaml")))
      rule.settings = with_constants(load_yaml(file(".yaml")), constants_);
    if (!input && !is_there(file(".in.download")) && !is_there(file(".ans")))
      node.fail(fmt::format("generators/{}.in does not exist; add it", abbreviate(stem)));
  }

  GeneratorCall call_of(const Yaml& node, const Inherited& inherited, long count) {
    static const language::Pattern kSeed(R"(\{seed(:\d+)?\})", "a seed");
    const std::string command =
        replace_all(trim(substitute(node.text(), constants_)), "{count}", std::to_string(count));
    const std::vector<std::string> words =
        with_place(node.place(), [&] { return split_command(command); });
    if (words.empty()) node.fail("the command is empty; start it with a generator's name");
    // A validator made with validation.h generates inputs when it is started from that folder.
    GeneratorCall call{
        .generator = words[0], .stem = "testcase", .called = "generators/" + words[0] + "/run"};
    // The seed is the hash of the command, modulo 2^31.
    const auto hash =
        sha512(inherited.salt + (count == 1 ? "" : fmt::format(":{}", count - 1)) + command);
    for (std::size_t i = hash.size() - 4; i < hash.size(); ++i)
      call.seed = (call.seed << 8 | hash[i]) & 0x7fff'ffff;
    for (std::size_t i = 1; i < words.size(); ++i) {
      std::string word = replace_all(words[i], "{name}", call.stem);
      for (const std::string& placeholder : kSeed.find_all(word, "$&"))
        word = replace_all(word, placeholder, "{seed}");
      call.arguments.push_back(replace_all(word, "{seed}", std::to_string(call.seed)));
      call.unseeded.push_back(std::move(word));
    }
    if (call.unseeded == call.arguments) {
      call.unseeded.clear();
    } else {
      call.retries = inherited.retries;
    }
    if (!problem_.authoring.generators.contains(words[0]))
      problem_.authoring.generators[words[0]] = generator_named(words[0], node);
    return call;
  }

  [[nodiscard]] ProgramSource generator_named(const std::string& name, const Yaml& user) const {
    const auto all = given(root_, "generators");
    const auto files = all ? given(*all, name) : std::nullopt;
    if (!files || files->items().empty())
      return icpc_program(package_, existing_path(problem_, name, user.place(), folder_));
    std::vector<fs::path> paths;
    for (const Yaml& file : files->items())
      paths.push_back(existing_path(problem_, file.text(), file.place(), folder_));
    ProgramSource source = icpc_program(package_, paths[0]);
    source.companions.assign(paths.begin() + 1, paths.end());
    return source;
  }

  [[nodiscard]] ProgramSource solution_of(const Yaml& node) const {
    if (!node.text().starts_with('/'))
      node.fail("a solution's path starts with a slash, as in /submissions/accepted/fast.cpp");
    const fs::path path = existing_path(problem_, node.text().substr(1), node.place());
    return {.path = path, .place = node.place()};
  }

  IcpcPackage& package_;
  Problem& problem_;
  Yaml root_;
  fs::path folder_;
  std::size_t numbered_tests_;
  std::size_t last_number_ = 0;
  std::size_t rules_ = 0;
  std::map<std::string, std::string> constants_;
  std::optional<Yaml> reference_;
  /// For each key, the tests of every rule that has it so far.
  std::map<std::string, std::vector<std::map<std::string, TestRule>>> known_;
};

}  // namespace

std::string without_test_number(const std::string& file_name) {
  return file_name.substr(std::min(file_name.find_first_not_of("0123456789"), file_name.size()));
}

fs::path generators_file(const Problem& problem) {
  return problem.origin.folder / "generators/generators.yaml";
}

FolderRule read_generators(IcpcPackage& package) {
  const fs::path file = generators_file(package.problem);
  if (!is_there(file)) return {};
  const Yaml root = load_yaml(package.problem.origin.files->admit(file));
  if (root.is_null()) return {};
  if (is_test_rule(root)) root.fail(R"(list the tests under "data", in "sample" and "secret")");
  package.problem.authoring.data_may_be_stale = true;
  return GeneratorsReader(package, root).read();
}

}  // namespace judge::formats
