#include "formats/dmoj/load.hpp"

#include <functional>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

constexpr auto kDmojKeys =
    "archive test_cases pretest_test_cases points checker generator generator_args generator_in in "
    "out batched dependencies binary_data output_limit_length output_prefix_length "
    "wall_time_factor test-cases pretest-test-cases generator-args "
    "unbuffered interactive signature_grader file_io short_circuit hints time_limit memory_limit";

void check_dmoj_keys(Problem& problem, const Yaml& map) {
  for (const auto& entry : map.entries()) {
    if (entry.key.text().ends_with('+'))
      refuse(entry.key.place(), "keys that are computed in Python", "write the value itself");
  }
  warn_of_unknown_keys(problem, map, kDmojKeys);
}

class CaseReader {
 public:
  CaseReader(Problem& problem, const Yaml& root, fs::path unpacked)
      : problem_(problem), root_(root), checkers_(problem), unpacked_(std::move(unpacked)) {}

  void read() {
    const auto listed = dmoj_setting({root_}, "test_cases");
    const std::vector<Yaml> items =
        (listed && listed->is_list() ? *listed : matched_cases()).items();
    if (const auto pretests = dmoj_setting({root_}, "pretest_test_cases")) {
      // They run first, but their checkers are told the numbers after those of the other cases.
      for (const Yaml& item : items) {
        const auto batched = item.find("batched");
        position_ += batched ? batched->items().size() : 1;
        batch_number_ += batched ? 1 : 0;
      }
      for (const Yaml& item : pretests->items()) read_item(item, true);
      position_ = batch_number_ = 0;
    }
    for (const Yaml& item : items) read_item(item, false);
    if (count_ == 0) root_.fail("the problem has no tests; list some under test_cases");
    make_pass_fail_without_points(judging_);
  }

 private:
  [[nodiscard]] Yaml matched_cases() const {
    if (unpacked_.empty()) root_.fail("give a list of test_cases, or an archive to find them in");
    std::vector<std::string> names;
    for (const auto& file : files_below(unpacked_)) names.push_back(file.first);
    std::vector<std::string> strays;
    Yaml cases = match_dmoj_cases(root_, names, strays);
    std::vector<fs::path> paths;
    paths.reserve(strays.size());
    for (const std::string& name : strays)
      paths.push_back(problem_.origin.folder / root_.at("archive").text() / name);
    warn_of_strays(problem_, paths);
    return cases;
  }

  static double stated_points(const std::vector<Yaml>& settings) {
    const auto points = inherited(settings, "points");
    return points ? points->number(0, 1e9) : 1;
  }

  void start(Group group, const Yaml& item) {
    if (has_conditional_gate_) {
      refuse(item.place(), "cases after a batch of 0 points that depends on another",
             "move that batch to the end");
    }
    if (gate_) group.needs.push_back(*gate_);
    judging_.groups.push_back(std::move(group));
  }

  void read_item(const Yaml& item, bool is_pretest) {
    if (const auto batched = item.find("batched")) {
      read_batch(item, *batched);
    } else {
      read_case(item, is_pretest);
    }
    // Failing a case that is worth nothing skips all the later ones.
    if (judging_.groups.back().points == 0) gate_ = judging_.groups.size() - 1;
  }

  void read_batch(const Yaml& batch, const Yaml& batched) {
    const std::vector<Yaml> cases = batched.items();
    if (cases.empty()) batched.fail("this batch has no cases; add one");
    check_dmoj_keys(problem_, batch);
    const double points = stated_points({root_, batch, cases[0]});
    Group group{.name = fmt::format("batch{}", batches_.size() + 1),
                .points = points,
                .rule = ScoreRule::kMin};
    const auto dependencies = given(batch, "dependencies");
    bool can_be_skipped = false;
    for (const Yaml& number : dependencies ? dependencies->items() : std::vector<Yaml>()) {
      if (batches_.empty()) number.fail("a batch can depend only on earlier ones");
      group.needs.push_back(batches_[number.integer(1, std::ssize(batches_)) - 1]);
      can_be_skipped = can_be_skipped || judging_.groups[group.needs.back()].points > 0;
    }
    batches_.push_back(judging_.groups.size());
    start(std::move(group), batch);
    has_conditional_gate_ = points == 0 && can_be_skipped;
    ++batch_number_;
    for (const Yaml& inner : cases) {
      if (inner.find("batched")) inner.fail("batches cannot be nested; move these cases up");
      if (stated_points({root_, batch, inner}) != points)
        refuse(inner.place(), "different points within a batch", "give the batch its points");
      add_case({root_, batch, inner}, points, batch_number_);
    }
  }

  void read_case(const Yaml& item, bool is_pretest) {
    const double points = is_pretest ? 0 : stated_points({root_, item});
    const std::string stem = is_pretest ? "pretests" : "cases";
    std::vector<Group>& groups = judging_.groups;
    const bool continues = !groups.empty() && groups.back().name.starts_with(stem) &&
                           (groups.back().points == 0) == (points == 0);
    if (!continues) {
      const int run = ++runs_[stem];
      start({.name = run == 1 ? stem : stem + std::to_string(run), .rule = ScoreRule::kSum}, item);
    }
    groups.back().points += points;
    add_case({root_, item}, points, 0);
  }

  [[nodiscard]] DataFile data_file(const Yaml& name, bool is_binary) const {
    return {dmoj_file(problem_, unpacked_, name), is_binary, !is_binary};
  }

  GeneratorCall generator_call(const Yaml& generator, const std::vector<Yaml>& settings) {
    const Yaml files = generator.is_map() ? generator.at("source") : generator;
    ProgramSource source = dmoj_program(
        problem_, files, generator.is_map() ? std::vector{generator} : std::vector<Yaml>());
    GeneratorCall call{source.path.lexically_relative(problem_.origin.folder)};
    problem_.authoring.generators.emplace(call.generator, std::move(source));
    auto arguments = dmoj_setting(settings, "generator_args");
    if ((!arguments || arguments->items().empty()) && generator.is_map())
      arguments = given(generator, "args");
    for (const Yaml& argument : arguments ? arguments->items() : std::vector<Yaml>())
      call.arguments.push_back(python_text(argument));
    if (const auto input = dmoj_setting(settings, "generator_in"))
      call.input = data_file(*input, true);
    return call;
  }

  /// A limit is the whole problem's here.
  void read_limit(const std::vector<Yaml>& settings, const char* key, double usual,
                  const std::function<void(const Yaml&)>& apply) {
    const auto node = inherited(settings, key);
    const double value = node ? node->number(1, 1e12) : usual;
    if (limits_.emplace(key, value).first->second != value)
      refuse(settings.back().place(), fmt::format("cases that differ in {}", key),
             "give it once, at the top");
    if (node) apply(*node);
  }

  void add_case(const std::vector<Yaml>& settings, double points, std::size_t batch) {
    const Yaml& item = settings.back();
    check_dmoj_keys(problem_, item);
    if (const auto links = inherited(settings, "symlinks"); links && !links->entries().empty())
      refuse(links->place(), "symlinks");
    Limits& limits = judging_.limits;
    read_limit(settings, "output_limit_length", 24 * kMiB,
               [&](const Yaml& bytes) { limits.output = bytes.integer(1, 1L << 40); });
    read_limit(settings, "wall_time_factor", 3, [&](const Yaml& factor) {
      limits.wall = std::chrono::ceil<Duration>(limits.time * factor.number(1, 1000));
    });
    const auto binary = inherited(settings, "binary_data");
    const bool is_binary = binary && binary->boolean();
    const auto input = dmoj_setting(settings, "in");
    const auto output = dmoj_setting(settings, "out");
    const auto generator = dmoj_setting(settings, "generator");
    Test test{.name = fmt::format("{:02}", count_ + 1),
              .place = item.place(),
              .weight = batch > 0 ? 1 : points};
    if (output) test.answer = data_file(*output, is_binary);
    if (input) {
      test.input = data_file(*input, is_binary);
      if (generator && !output)
        refuse(item.place(), "a given input with a generated answer", "add \"out\"");
    } else if (generator) {
      GeneratorCall call = generator_call(*generator, settings);
      call.answers_on_stderr = !output;
      call.binary_answer = is_binary;
      test.input = std::move(call);
    }
    if (!judging_.interactor())
      checkers_.read(settings, {position_++, batch, points, is_binary}, test);
    if (!output && !generator && !judging_.output_validator())
      item.fail(fmt::format("{} has no answer; add \"out\", or its file to the archive",
                            input ? quote(input->text()) : "this case"));
    add_test(judging_.groups.back(), std::move(test), count_);
  }

  Problem& problem_;
  Judging& judging_ = problem_.judging;
  Yaml root_;
  DmojCheckers checkers_;
  fs::path unpacked_;
  std::vector<std::size_t> batches_;
  std::optional<std::size_t> gate_;  // the latest group of 0 points, which all later ones need
  // Such a batch skips later cases if it fails, but not if it is skipped.
  bool has_conditional_gate_ = false;
  std::map<std::string, int> runs_;
  std::map<std::string, double> limits_;
  std::size_t position_ = 0;
  std::size_t batch_number_ = 0;
  std::size_t count_ = 0;
};

void read_dmoj_limits(const Yaml& root, Problem& problem) {
  Limits& limits = problem.judging.limits;
  limits.output = 24 * kMiB;
  limits.setter_time = std::chrono::seconds(60);
  if (const auto kibibytes = given(root, "memory_limit"))
    limits.memory = kibibytes->integer(1024, 1L << 30) * kKiB;
  if (const auto time = given(root, "time_limit")) {
    limits.time = time->duration();
  } else {
    problem.warnings.push_back(
        fmt::format("DMOJ keeps the limits on its site, so {} and {} apply unless --time-limit and "
                    "--memory-limit set others",
                    format_duration(limits.time), format_size(limits.memory)));
  }
}

void load_dmoj(Problem& problem) {
  const Yaml root = load_yaml(problem.origin.folder / "init.yml");
  if (root.is_null()) root.fail("the file is empty; a problem needs test_cases or an archive");
  if (const auto judge = given(root, "custom_judge"))
    refuse(judge->place(), "custom_judge, which runs inside DMOJ",
           "use \"interactive\" or a bridged checker");
  if (const auto only = given(root, "output_only"); only && only->boolean())
    refuse(only->place(), "output_only problems");
  check_dmoj_keys(problem, root);
  problem.judging.partial_credit = PartialCredit::kPasses;
  fs::path unpacked;
  if (const auto archive = given(root, "archive")) {
    unpacked = unpack_for(problem, existing_path(problem, archive->text(), archive->place()));
    problem.origin.files->add_root(unpacked);
  }
  read_dmoj_limits(root, problem);
  read_dmoj_mode(root, unpacked, problem);
  CaseReader(problem, root, unpacked).read();
}

}  // namespace

std::optional<Yaml> dmoj_setting(const std::vector<Yaml>& maps, const std::string& key) {
  for (const std::string& spelling : {key, replace_all(key, "_", "-")}) {
    std::optional<Yaml> last;
    for (const Yaml& map : maps) {
      if (auto value = map.find(spelling)) last = std::move(value);
    }
    if (last && !last->is_null()) return last;
  }
  return std::nullopt;
}

fs::path dmoj_file(const Problem& problem, const fs::path& unpacked, const Yaml& name) {
  const bool is_loose =
      unpacked.empty() || is_there(package_path(problem, name.text(), name.place()));
  return existing_path(problem, name.text(), name.place(), is_loose ? fs::path() : unpacked);
}

Format dmoj_format() {
  return {.name = "dmoj", .markers = "init.yml", .load = load_dmoj};
}

}  // namespace judge::formats
