#include "formats/polygon/load.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <set>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/generated.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

std::string language_for(const std::string& type) {
  if (type.starts_with("cpp.") && type.find("++23") != std::string::npos) return "cpp23";
  if (type.starts_with("cpp.")) return type.find("++2") == std::string::npos ? "cpp17" : "cpp";
  if (is_one_of(type, "python.2 python.pypy2")) return "python2";
  return type.starts_with("python.pypy") ? "pypy" : "";
}

class PolygonReader {
 public:
  explicit PolygonReader(Problem& problem)
      : problem_(problem),
        file_(problem.origin.folder / "problem.xml"),
        text_(read_text_file(file_, 16 * kMiB)) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      throw InputError(fmt::format("{}: {}; download the package again", place_at(parsed.offset),
                                   parsed.description()));
    root_ = child(document_, "problem");
    surroundings_ = std::make_shared<const Surroundings>(
        Surroundings{{fs::absolute(problem.origin.folder / "files").lexically_normal()}});
  }

  void read() {
    const pugi::xml_node judging = child(root_, "judging");
    if (judging.attribute("run-count").as_int(1) > 1)
      refuse(place(judging), "Polygon's problems that run twice (run-count)");
    in_percent_ = judging.attribute("treat-points-from-checker-as-percent").as_bool();
    judging_.partial_credit = PartialCredit::kCaps;
    judging_.kind =
        BatchKind{stream_name(judging, "input-file"), stream_name(judging, "output-file")};
    read_texts();
    read_assets(child(root_, "assets"));
    read_files(root_.child("files"));
    pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset) testset = child(judging, "testset");
    for (const pugi::xml_node other : judging.children("testset")) {
      if (other != testset)
        problem_.warnings.push_back(fmt::format("{}: the test set {} is not run", place(other),
                                                quote(other.attribute("name").value())));
    }
    judging_.limits = {
        .time = std::chrono::milliseconds(number(child(testset, "time-limit"), 1, 86'400'000)),
        .memory = static_cast<Bytes>(number(child(testset, "memory-limit"), 1 << 20, 1L << 40)),
        .output = 256 * kMiB,
        .setter_time = std::chrono::seconds(60)};
    read_tests(testset);
    make_pass_fail_without_points(judging_);
    for (const pugi::xml_node node : root_.child("assets").child("solutions").children("solution"))
      read_optional_program(problem_, [&] { read_solution(node); });
  }

 private:
  [[nodiscard]] std::string place_at(std::ptrdiff_t offset) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    return fmt::format("{}:{}", file_.string(), std::count(text_.begin(), end, '\n') + 1);
  }

  [[nodiscard]] std::string place(const pugi::xml_node& node) const {
    return place_at(node.offset_debug());
  }

  [[noreturn]] void fail(const pugi::xml_node& node, const std::string& message) const {
    throw InputError(fmt::format("{}: {}", place(node), message));
  }

  [[nodiscard]] pugi::xml_node child(const pugi::xml_node& parent, const char* name) const {
    if (!parent.child(name))
      fail(parent, fmt::format("the element <{}> is missing here; add it", name));
    return parent.child(name);
  }

  [[nodiscard]] long number(const pugi::xml_node& node, long least, long most) const {
    const double value = parse_number(trim(node.child_value())).value_or(-1);
    if (value < static_cast<double>(least) || value > static_cast<double>(most))
      fail(node, fmt::format("<{}> must be a number from {} to {}", node.name(), least, most));
    return static_cast<long>(value);
  }

  [[nodiscard]] double points(const pugi::xml_node& node) const {
    const double value = parse_number(node.attribute("points").as_string("0")).value_or(-1);
    if (value < 0) fail(node, "the points must be a number that is not negative");
    return value;
  }

  [[nodiscard]] std::string stream_name(const pugi::xml_node& judging, const char* key) const {
    const std::string name = judging.attribute(key).value();
    if (name.empty() || is_one_of(name, "stdin stdout")) return "";
    if (root_.child("assets").child("interactor"))
      refuse(place(judging), "interactive problems with named files");
    return path_within("", name, place(judging));
  }

  [[nodiscard]] ProgramSource program(const pugi::xml_node& owner) const {
    const pugi::xml_node source = child(owner, "source");
    return {.path = existing_path(problem_, source.attribute("path").value(), place(source)),
            .language = language_for(source.attribute("type").value()),
            .place = place(source),
            .surroundings = surroundings_};
  }

  void read_texts() {
    const pugi::xml_node names = root_.child("names");
    const pugi::xml_node english = names.find_child_by_attribute("name", "language", "english");
    problem_.name = (english ? english : names.child("name"))
                        .attribute("value")
                        .as_string(problem_.name.c_str());
    for (const pugi::xml_node statement : root_.child("statements").children("statement")) {
      const std::string name = statement.attribute("path").value();
      if (!name.ends_with(".pdf")) continue;
      const fs::path path = package_path(problem_, name, place(statement));
      if (is_there(path) && problem_.origin.statements.empty())
        problem_.origin.statements.push_back(path);
    }
  }

  [[nodiscard]] Checker checker_of(const pugi::xml_node& node) const {
    if (const std::string type = node.attribute("type").as_string("testlib"); type != "testlib")
      refuse(place(node), "checkers of the type " + quote(type));
    return {.source = program(node),
            .points = in_percent_ ? std::optional(100.0) : std::nullopt,
            .scores_in_test_points = !in_percent_};
  }

  void read_checker(const pugi::xml_node& node) {
    const std::string text =
        read_user_file(judging_.checker.emplace(checker_of(node)).source.path, 16 * kMiB);
    // Older releases of testlib would take these options for a file to write.
    checker_wants_group_ = text.find("checker.group()") != std::string::npos ||
                           text.find("checker.testset()") != std::string::npos;
    if (checker_wants_group_ && judging_.interactor())
      refuse(place(node), "an interactor with a checker that asks for the test's group");
  }

  void read_assets(const pugi::xml_node& assets) {
    if (const pugi::xml_node node = assets.child("scorer"))
      refuse(place(node), "Polygon's <scorer>");
    if (const pugi::xml_node node = assets.child("interactor"))
      judging_.kind = InteractiveKind{checker_of(node)};
    if (assets.child("checker") || !judging_.interactor()) read_checker(child(assets, "checker"));
    for (const pugi::xpath_node& found : assets.select_nodes("validator | validators/validator")) {
      read_optional_program(problem_, [&] {
        const ProgramSource source = program(found.node());
        problem_.authoring.validators.push_back({source, source.path.stem()});
      });
    }
    try {
      if (const pugi::xml_node node =
              assets.child("solutions").find_child_by_attribute("solution", "tag", "main"))
        problem_.authoring.reference = program(node);
    } catch (const InputError& error) {
      why_no_reference_ = error.what();
    }
  }

  /// Nothing for a solution that is not to be run.
  [[nodiscard]] std::optional<Verdicts> tagged_verdicts(const pugi::xml_node& node) {
    const std::string tag = node.attribute("tag").value();
    std::optional<Verdicts> verdicts = polygon_verdicts(tag);
    if (!verdicts && tag != "do-not-run")
      problem_.warnings.push_back(fmt::format("{}: the tag {} is not known, so it is not checked",
                                              place(node), quote(tag)));
    return verdicts;
  }

  void read_solution(const pugi::xml_node& node) {
    DeclaredSubmission solution{.source = program(node)};
    std::ignore = open_user_file(solution.source.path);
    solution.name =
        printable(solution.source.path.lexically_relative(problem_.origin.folder).string());
    if (const auto verdicts = tagged_verdicts(node))
      solution.expectations.push_back(expect_verdict(*verdicts));
    for (const pugi::xml_node extra : node.child("extra-tags").children("extra-tag")) {
      const auto names = group_names_.find(extra.attribute("group").value());
      const auto verdicts = tagged_verdicts(extra);
      if (!verdicts || !extra.attribute("group") || names == group_names_.end()) continue;
      Expectation& expectation = solution.expectations.emplace_back(
          Expectation{.tests = names->second.size() == 1 ? names->second[0]
                                                         : '{' + join(names->second, ",") + '}',
                      .permitted = *verdicts});
      if (expectation.permitted.insert(Verdict::kAC).second) expectation.required = *verdicts;
    }
    problem_.authoring.submissions.push_back(std::move(solution));
  }

  void read_files(const pugi::xml_node& files) {
    for (const pugi::xml_node node : files.child("executables").children("executable")) {
      executables_[fs::path(node.child("source").attribute("path").value()).stem()] = node;
    }
    std::vector<PolygonResource> resources;
    for (const pugi::xml_node node : files.child("resources").children("file")) {
      if (!node.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
      const fs::path path = existing_path(problem_, node.attribute("path").value(), place(node));
      resources.push_back({path.filename(), read_user_file(path, 16 * kMiB),
                           node.attribute("for-types").value(),
                           !node.child("stages").find_child_by_attribute("name", "run").empty()});
    }
    judging_.included = polygon_inclusions(resources);
  }

  /// Fills in the one %d, %02d or the like.
  [[nodiscard]] fs::path numbered(const pugi::xml_node& pattern, std::size_t number) const {
    std::string text(trim(pattern.child_value()));
    const std::size_t start = text.find('%');
    const std::size_t end = text.find('d', start);
    if (end == std::string::npos || end - start > 3)
      fail(pattern, "the pattern needs a number, as in tests/%02d");
    const int width = end - start > 1 && is_digit(text[end - 1]) ? text[end - 1] - '0' : 1;
    return package_path(problem_,
                        text.replace(start, end + 1 - start, fmt::format("{:0{}}", number, width)),
                        place(pattern));
  }

  GeneratorCall generator_call(const pugi::xml_node& node, const fs::path& missing) {
    std::vector<std::string> words = split_words(node.attribute("cmd").value());
    if (words.empty())
      fail(node, fmt::format("{} is missing, and no command makes it; add it", missing.string()));
    if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with('"'); }))
      words = with_place(place(node), [&] { return split_command(node.attribute("cmd").value()); });
    const auto executable = executables_.find(words[0]);
    if (executable == executables_.end())
      fail(node, fmt::format("no executable of the package is named {}", quote(words[0])));
    if (!problem_.authoring.generators.contains(words[0]))
      problem_.authoring.generators[words[0]] = program(executable->second);
    const std::vector<std::string> arguments(words.begin() + 1, words.end());
    return {.generator = words[0],
            .arguments = arguments,
            .output_file = fs::path(node.attribute("from-file").value()).filename(),
            .for_search = with_testlib_seed(arguments)};
  }

  Test read_test(const pugi::xml_node& testset, const pugi::xml_node& node, std::size_t number) {
    const fs::path input = numbered(child(testset, "input-path-pattern"), number);
    const fs::path answer = numbered(child(testset, "answer-path-pattern"), number);
    Test test{.name = fmt::format("{:02}", number),
              .input = DataFile{input},
              .place = place(node),
              .weight = points(node)};
    if (!is_there(input)) {
      test.input = generator_call(node, input);
    } else if (!node.attribute("cmd").empty()) {
      try {
        test.made_by = generator_call(node, input);
      } catch (const InputError&) {
        // Only a search would have run it.
      }
    }
    if (is_there(answer)) {
      test.answer = DataFile{answer};
    } else if (!problem_.authoring.reference || !judging_.checker) {
      fail(node, fmt::format("{} is missing, and {}", answer.string(),
                             judging_.checker ? "nothing writes it: " + why_no_reference_
                                              : "so is the <checker>; add either"));
    }
    std::vector<std::string> options{"--testset", testset.attribute("name").as_string("tests")};
    if (const std::string group = node.attribute("group").value(); !group.empty())
      options.insert(options.end(), {"--group", group});
    test.settings.validator_arguments[TestSettings::kEveryValidator] = options;
    if (checker_wants_group_) test.settings.checker_arguments = options;
    return test;
  }

  /// A name for a new group that no other has.
  std::string name_group(const std::string& key, bool is_sample) {
    std::string stem = replace_all(printable(key), "/", "-");
    if (stem.empty() || stem.starts_with('.'))
      stem.insert(0, stem.empty() && is_sample ? "samples" : "tests");
    std::string name = stem;
    for (int copy = 2; !names_in_use_.insert(name).second; ++copy)
      name = fmt::format("{}-{}", stem, copy);
    return group_names_[key].emplace_back(name);
  }

  void read_tests(const pugi::xml_node& testset) {
    // With no points the first failing test is the verdict, so the tests keep their order.
    const bool has_points =
        !testset.select_node("(tests/test | groups/group)[@points != 0]").node().empty();
    std::vector<PolygonGroup> groups;
    std::size_t count = 0;
    bool leads = true;
    for (const pugi::xml_node node : child(testset, "tests").children("test")) {
      const std::string key = node.attribute("group").value();
      const bool is_sample = node.attribute("sample").as_bool();
      leads = leads && is_sample && key.empty();
      const auto found = std::ranges::find(groups.rbegin(), groups.rend(), key, &PolygonGroup::key);
      const bool is_new = found == groups.rend() || (!has_points && found != groups.rbegin()) ||
                          (!leads && key.empty() && found->group.name == "samples");
      if (is_new)
        groups.push_back(
            {key, {.name = name_group(key, leads), .sample = true, .rule = ScoreRule::kSum}});
      Group& group = is_new ? groups.back().group : found->group;
      Test test = read_test(testset, node, count + 1);
      group.sample = group.sample && is_sample && test.weight == 0;
      group.points += test.weight;
      add_test(group, std::move(test), count);
    }
    if (const pugi::xml_node stated = testset.child("test-count");
        stated && static_cast<std::size_t>(number(stated, 0, 1'000'000)) != count) {
      fail(stated, fmt::format("the test-count differs from the {} listed; correct it",
                               count_of(count, "test")));
    }
    if (groups.empty()) fail(testset, "the problem has no tests; add some");
    for (const pugi::xml_node node : testset.child("groups").children("group")) {
      if (has_points) read_rules(node, groups);
    }
    judging_.groups = order_polygon_groups(groups);
  }

  void read_rules(const pugi::xml_node& node, std::vector<PolygonGroup>& groups) const {
    const std::string key = node.attribute("name").value();
    auto found = std::ranges::find(groups, key, &PolygonGroup::key);
    if (found == groups.end()) found = groups.insert(found, {key});
    found->place = place(node);
    for (const pugi::xml_node dependency : node.child("dependencies").children("dependency"))
      found->dependencies.emplace_back(dependency.attribute("group").value());
    const std::string policy = node.attribute("points-policy").as_string("each-test");
    if (!is_one_of(policy, "each-test complete-group"))
      refuse(place(node), "the points policy " + quote(policy));
    Group& group = found->group;
    if (policy == "complete-group") group.rule = ScoreRule::kMin;
    if (policy == "complete-group" && points(node) > 0) group.points = points(node);
    group.sample = group.sample && group.points == 0;
  }

  Problem& problem_;
  Judging& judging_ = problem_.judging;
  fs::path file_;
  std::string text_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::map<std::string, pugi::xml_node> executables_;
  std::map<std::string, std::vector<std::string>> group_names_;  // ours, by the package's
  std::set<std::string> names_in_use_;
  std::string why_no_reference_ = "no solution is tagged main";
  bool in_percent_ = false;
  bool checker_wants_group_ = false;
};

void load_polygon(Problem& problem) {
  PolygonReader(problem).read();
  if (!problem.origin.files->contains(problem.origin.folder / "tests")) return;
  std::vector<fs::path> strays = list_folder(problem.origin.folder / "tests");
  std::set<fs::path> used;
  for (const Group& group : problem.judging.groups) {
    for (const Test& test : group.tests) {
      for (const DataSource& source : {test.input, test.answer.value_or(InlineText())}) {
        if (const auto* file = std::get_if<DataFile>(&source)) used.insert(file->path);
      }
    }
  }
  std::erase_if(strays, [&](const fs::path& path) { return used.contains(path); });
  warn_of_strays(problem, strays);
}

}  // namespace

Format polygon_format() {
  return {.name = "polygon", .markers = "problem.xml", .load = load_polygon};
}

}  // namespace judge::formats
