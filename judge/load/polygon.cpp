#include <algorithm>
#include <pugixml.hpp>
#include <set>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "load/package.hpp"

namespace judge {
namespace {

std::string language_for(const std::string& type) {
  if (type.starts_with("cpp.") && type.find("++23") != std::string::npos) return "cpp23";
  if (type.starts_with("cpp.")) return type.find("++2") == std::string::npos ? "cpp17" : "cpp";
  if (is_one_of(type, "python.2 python.pypy2")) return "python2";
  return type.starts_with("python.pypy") ? "pypy" : "";
}

std::optional<Verdicts> verdicts_for(const std::string& tag) {
  if (is_one_of(tag, "main accepted")) return {{Verdict::kAC}};
  if (is_one_of(tag, "wrong-answer presentation-error")) return {{Verdict::kWA, Verdict::kPC}};
  if (tag == "time-limit-exceeded") return {{Verdict::kTLE}};
  if (tag == "memory-limit-exceeded") return {{Verdict::kMLE}};
  if (tag == "time-limit-exceeded-or-accepted") return {{Verdict::kAC, Verdict::kTLE}};
  if (tag == "time-limit-exceeded-or-memory-limit-exceeded")
    return {{Verdict::kTLE, Verdict::kMLE}};
  if (tag == "rejected")
    return {
        {Verdict::kWA, Verdict::kPC, Verdict::kTLE, Verdict::kMLE, Verdict::kOLE, Verdict::kRE}};
  if (tag == "failed") return {{Verdict::kJE}};
  return std::nullopt;
}

class PolygonReader {
 public:
  explicit PolygonReader(Problem& problem)
      : problem_(problem),
        file_(problem.folder / "problem.xml"),
        text_(read_text_file(file_, 16 * kMiB)) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      throw InputError(fmt::format("{}: {}; download the package again", place_at(parsed.offset),
                                   parsed.description()));
    root_ = child(document_, "problem");
    surroundings_ = std::make_shared<const Surroundings>(
        Surroundings{{fs::absolute(problem.folder / "files").lexically_normal()}});
  }

  void read() {
    const pugi::xml_node judging = child(root_, "judging");
    if (judging.attribute("run-count").as_int(1) > 1)
      refuse(place(judging), "Polygon's problems that run twice (run-count)");
    problem_.input_file = stream_name(judging, "input-file");
    problem_.output_file = stream_name(judging, "output-file");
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
    problem_.limits = {
        .time = std::chrono::milliseconds(number(child(testset, "time-limit"), 1, 86'400'000)),
        .memory = static_cast<Bytes>(number(child(testset, "memory-limit"), 1 << 20, 1L << 40)),
        .output = 256 * kMiB,
        .setter_time = std::chrono::seconds(60)};
    read_tests(testset);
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
      const fs::path path =
          package_path(problem_, statement.attribute("path").as_string("."), place(statement));
      if (path.extension() == ".pdf" && is_there(path) && problem_.statements.empty())
        problem_.statements.push_back(path);
    }
  }

  [[nodiscard]] Arbiter arbiter(const pugi::xml_node& node) const {
    const bool in_percent =
        root_.child("properties")
            .find_child_by_attribute("property", "name", "treat-points-from-checker-as-percent")
            .attribute("value")
            .as_bool();
    return {.source = program(node),
            .points = in_percent ? std::optional(100.0) : std::nullopt,
            .scores_in_test_points = !in_percent};
  }

  void read_assets(const pugi::xml_node& assets) {
    problem_.checker = arbiter(child(assets, "checker"));
    // Older releases of testlib would take these options for a file to write.
    checker_wants_group_ =
        read_user_file(problem_.checker->source.path, 16 * kMiB).find("checker.group()") !=
        std::string::npos;
    if (const pugi::xml_node node = assets.child("interactor")) problem_.interactor = arbiter(node);
    for (const pugi::xml_node node : assets.child("validators").children("validator")) {
      const ProgramSource source = program(node);
      problem_.validators.push_back({source, source.path.stem()});
    }
    for (const pugi::xml_node node : assets.child("solutions").children("solution")) {
      const std::string tag = node.attribute("tag").value();
      DeclaredSubmission solution{.source = program(node)};
      solution.name = printable(solution.source.path.lexically_relative(problem_.folder).string());
      if (const auto verdicts = verdicts_for(tag)) {
        solution.expectations.push_back(expect_verdict(*verdicts));
      } else if (tag != "do-not-run") {
        problem_.warnings.push_back(
            fmt::format("{}: the tag {} is not known, so the solution is not checked", place(node),
                        quote(tag)));
      }
      if (tag == "main") problem_.reference = solution.source;
      problem_.submissions.push_back(std::move(solution));
    }
  }

  void read_files(const pugi::xml_node& files) {
    for (const pugi::xml_node node : files.child("executables").children("executable")) {
      executables_[fs::path(node.child("source").attribute("path").value()).stem()] = node;
    }
    Inclusion graders;
    for (const pugi::xml_node node : files.child("resources").children("file")) {
      if (!node.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
      const fs::path path = existing_path(problem_, node.attribute("path").value(), place(node));
      graders.files[path.filename()] = read_user_file(path, 16 * kMiB);
    }
    if (!graders.files.empty()) problem_.included.push_back(std::move(graders));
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
    std::vector<std::string> words = words_of(node.attribute("cmd").value());
    if (words.empty())
      fail(node, fmt::format("{} is missing, and no command makes it; add it", missing.string()));
    try {
      if (std::ranges::any_of(words, [](const std::string& word) { return word.starts_with('"'); }))
        words = split_command(node.attribute("cmd").value());
    } catch (const InputError& error) {
      fail(node, error.what());
    }
    const auto executable = executables_.find(words[0]);
    if (executable == executables_.end())
      fail(node, fmt::format("no executable of the package is named {}", quote(words[0])));
    if (!problem_.generators.contains(words[0]))
      problem_.generators[words[0]] = program(executable->second);
    return {words[0],
            {words.begin() + 1, words.end()},
            {},
            fs::path(node.attribute("from-file").value()).filename()};
  }

  Test read_test(const pugi::xml_node& testset, const pugi::xml_node& node, std::size_t number) {
    const fs::path input = numbered(child(testset, "input-path-pattern"), number);
    const fs::path answer = numbered(child(testset, "answer-path-pattern"), number);
    Test test{.name = fmt::format("{:02}", number),
              .input = DataFile{input},
              .place = place(node),
              .weight = points(node)};
    if (!is_there(input)) test.input = generator_call(node, input);
    if (is_there(answer)) {
      test.answer = DataFile{answer};
    } else if (!problem_.reference) {
      fail(node, fmt::format("{} is missing, and no solution is tagged main to write it",
                             answer.string()));
    }
    std::vector<std::string> options{"--testset", testset.attribute("name").as_string("tests")};
    if (const std::string group = node.attribute("group").value(); !group.empty())
      options.insert(options.end(), {"--group", group});
    test.settings.validator_arguments[TestSettings::kEveryValidator] = options;
    if (checker_wants_group_ && !problem_.interactor) test.settings.checker_arguments = options;
    return test;
  }

  void read_tests(const pugi::xml_node& testset) {
    std::vector<Group> groups;
    std::size_t count = 0;
    for (const pugi::xml_node node : child(testset, "tests").children("test")) {
      const bool is_sample = node.attribute("sample").as_bool();
      const bool leads = groups.empty() || (groups.size() == 1 && groups[0].name == "samples");
      std::string name = replace_all(printable(node.attribute("group").value()), "/", "-");
      if (name.empty() || name.starts_with('.'))
        name.insert(0, name.empty() && is_sample && leads ? "samples" : "tests");
      auto group = std::ranges::find(groups, name, &Group::name);
      if (group == groups.end())
        group = groups.insert(group, {.name = name, .sample = true, .rule = ScoreRule::kSum});
      Test test = read_test(testset, node, count + 1);
      group->sample = group->sample && is_sample && test.weight == 0;
      group->points += test.weight;
      add_test(*group, std::move(test), count);
    }
    if (const pugi::xml_node stated = testset.child("test-count");
        stated && static_cast<std::size_t>(number(stated, 0, 1'000'000)) != count) {
      fail(stated, fmt::format("the test-count differs from the {} listed; correct it",
                               count_of(count, "test")));
    }
    if (groups.empty()) fail(testset, "the problem has no tests; add some");
    for (const Group& group : groups) add_group(group.name, groups, testset.child("groups"), 0);
    if (std::ranges::count(problem_.groups, 0.0, &Group::points) == std::ssize(groups))
      make_pass_fail(problem_);
  }

  /// After the groups that it depends on. Returns its index; nothing if it has no tests.
  std::optional<std::size_t> add_group(const std::string& name, const std::vector<Group>& all,
                                       const pugi::xml_node& settings, std::size_t depth) {
    std::vector<Group>& added = problem_.groups;
    if (const auto known = std::ranges::find(added, name, &Group::name); known != added.end())
      return known - added.begin();
    const auto found = std::ranges::find(all, name, &Group::name);
    if (found == all.end()) return std::nullopt;
    const pugi::xml_node node = settings.find_child_by_attribute("group", "name", name.c_str());
    if (depth > std::min<std::size_t>(all.size(), 1000))
      fail(node, "the groups depend on each other in a circle; remove a dependency");
    Group group = *found;
    for (const pugi::xml_node dependency : node.child("dependencies").children("dependency")) {
      if (const auto need =
              add_group(dependency.attribute("group").value(), all, settings, depth + 1))
        group.needs.push_back(*need);
    }
    const std::string policy = node.attribute("points-policy").as_string("each-test");
    if (!is_one_of(policy, "each-test complete-group"))
      refuse(place(node), "the points policy " + quote(policy));
    if (policy == "complete-group") group.rule = ScoreRule::kMin;
    if (policy == "complete-group" && points(node) > 0) group.points = points(node);
    group.sample = group.sample && group.points == 0;
    added.push_back(std::move(group));
    return added.size() - 1;
  }

  Problem& problem_;
  fs::path file_;
  std::string text_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::map<std::string, pugi::xml_node> executables_;
  bool checker_wants_group_ = false;
};

}  // namespace

void load_polygon(Problem& problem) {
  PolygonReader(problem).read();
  std::vector<fs::path> strays = list_folder(problem.folder / "tests");
  std::set<fs::path> used;
  for (const Group& group : problem.groups) {
    for (const Test& test : group.tests) {
      for (const DataSource& source : {test.input, test.answer.value_or(InlineText())}) {
        if (const auto* file = std::get_if<DataFile>(&source)) used.insert(file->path);
      }
    }
  }
  std::erase_if(strays, [&](const fs::path& path) { return used.contains(path); });
  warn_of_strays(problem, strays);
}

}  // namespace judge
