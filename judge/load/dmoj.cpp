#include "load/dmoj.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr auto kDmojKeys =
    "archive test_cases pretest_test_cases points checker generator generator_args generator_in in "
    "out batched dependencies binary_data output_limit_length output_prefix_length "
    "wall_time_factor "
    "unbuffered interactive signature_grader file_io short_circuit hints time_limit memory_limit";

class CaseReader {
 public:
  CaseReader(Problem& problem, const Yaml& root)
      : problem_(problem), root_(root), checkers_(problem) {
    if (const auto archive = given(root, "archive"))
      unpacked_ = unpack_for(problem, existing_path(problem, archive->text(), archive->place()));
    if (!unpacked_.empty()) problem.files->add_root(unpacked_);
  }

  void read() {
    if (const auto pretests = given(root_, "pretest_test_cases")) {
      start({.name = "pretests"});
      for (const Yaml& item : pretests->items()) add_cases(item);
      close_gate();
    }
    const auto listed = given(root_, "test_cases");
    for (const Yaml& item : (listed && listed->is_list() ? *listed : matched_cases()).items()) {
      if (item.find("batched")) {
        read_batch(item);
      } else {
        read_case(item);
      }
    }
    if (count_ == 0) root_.fail("the problem has no tests; list some under test_cases");
    if (std::ranges::count(problem_.groups, 0.0, &Group::points) == std::ssize(problem_.groups))
      make_pass_fail(problem_);
  }

 private:
  [[nodiscard]] Yaml matched_cases() const {
    if (unpacked_.empty()) root_.fail("give a list of test_cases, or an archive to find them in");
    std::vector<std::string> names;
    for (const auto& file : files_below(unpacked_)) names.push_back(file.first);
    return match_dmoj_cases(root_, names);
  }

  [[nodiscard]] double points_of(const Yaml& item) const {
    const auto points = inherited({root_, item}, "points");
    return points ? points->number(0, 1e9) : 1;
  }

  void start(Group group) {
    if (gate_) group.needs.push_back(*gate_);
    problem_.groups.push_back(std::move(group));
  }

  /// Failing a case that is worth nothing skips all the later ones.
  void close_gate() { gate_ = problem_.groups.size() - 1; }

  void read_batch(const Yaml& batch) {
    Group group{.name = fmt::format("batch{}", batches_.size() + 1),
                .points = points_of(batch),
                .rule = ScoreRule::kMin};
    const auto dependencies = given(batch, "dependencies");
    for (const Yaml& number : dependencies ? dependencies->items() : std::vector<Yaml>()) {
      if (batches_.empty()) number.fail("a batch can depend only on earlier ones");
      group.needs.push_back(batches_[number.integer(1, std::ssize(batches_)) - 1]);
    }
    batches_.push_back(problem_.groups.size());
    start(std::move(group));
    add_cases(batch);
    if (problem_.groups.back().points == 0) close_gate();
  }

  void read_case(const Yaml& item) {
    const double points = points_of(item);
    std::vector<Group>& groups = problem_.groups;
    const bool continues = !groups.empty() && groups.back().name.starts_with("cases") &&
                           (groups.back().points == 0) == (points == 0);
    if (!continues)
      start({.name = ++runs_ == 1 ? "cases" : fmt::format("cases{}", runs_),
             .rule = ScoreRule::kSum});
    groups.back().points += points;
    add_case({root_, item}, points);
    if (points == 0) close_gate();
  }

  void add_cases(const Yaml& item) {
    const auto batched = item.find("batched");
    if (!batched) return add_case({root_, item}, 1);
    if (batched->items().empty()) batched->fail("this batch has no cases; add one");
    warn_of_unknown_keys(problem_, item, kDmojKeys);
    for (const Yaml& inner : batched->items()) {
      if (inner.find("batched")) inner.fail("batches cannot be nested; move these cases up");
      add_case({root_, item, inner}, 1);
    }
  }

  [[nodiscard]] DataFile data_file(const Yaml& name, const std::vector<Yaml>& settings) const {
    const auto binary = inherited(settings, "binary_data");
    const bool is_binary = binary && binary->boolean();
    const bool is_loose =
        unpacked_.empty() || is_there(package_path(problem_, name.text(), name.place()));
    return {existing_path(problem_, name.text(), name.place(), is_loose ? fs::path() : unpacked_),
            is_binary, !is_binary};
  }

  GeneratorCall generator_call(const Yaml& generator, const std::vector<Yaml>& settings) {
    const Yaml files = generator.is_map() ? generator.at("source") : generator;
    ProgramSource source = dmoj_program(
        problem_, files, generator.is_map() ? std::vector{generator} : std::vector<Yaml>());
    GeneratorCall call{source.path.lexically_relative(problem_.folder)};
    problem_.generators.emplace(call.generator, std::move(source));
    auto arguments = inherited(settings, "generator_args");
    if (!arguments && generator.is_map()) arguments = given(generator, "args");
    if (arguments) call.arguments = arguments->texts();
    if (const auto input = inherited(settings, "generator_in"))
      call.input = data_file(*input, settings);
    return call;
  }

  void add_case(const std::vector<Yaml>& settings, double weight) {
    const Yaml& item = settings.back();
    warn_of_unknown_keys(problem_, item, kDmojKeys);
    if (const auto links = inherited(settings, "symlinks")) refuse(links->place(), "symlinks");
    const auto input = inherited(settings, "in");
    const auto output = inherited(settings, "out");
    const auto generator = inherited(settings, "generator");
    Test test{.name = fmt::format("{:02}", count_ + 1), .place = item.place(), .weight = weight};
    if (output) test.answer = data_file(*output, settings);
    if (input) {
      test.input = data_file(*input, settings);
      if (generator && !output)
        refuse(item.place(), "a given input with a generated answer", "add \"out\"");
    } else if (generator) {
      GeneratorCall call = generator_call(*generator, settings);
      call.answers_on_stderr = !output;
      test.input = std::move(call);
    }
    if (!problem_.interactor) checkers_.read(settings, test);
    if (!output && !generator && !problem_.interactor && !problem_.checker)
      item.fail(fmt::format("{} has no answer; add \"out\", or its file to the archive",
                            input ? quote(input->text()) : "this case"));
    add_test(problem_.groups.back(), std::move(test), count_);
  }

  Problem& problem_;
  Yaml root_;
  DmojCheckers checkers_;
  fs::path unpacked_;
  std::vector<std::size_t> batches_;
  std::optional<std::size_t> gate_;
  int runs_ = 0;
  std::size_t count_ = 0;
};

void read_dmoj_limits(const Yaml& root, Problem& problem) {
  Limits& limits = problem.limits;
  limits.output = 24 * kMiB;
  limits.setter_time = std::chrono::seconds(60);
  if (const auto bytes = given(root, "output_limit_length"))
    limits.output = bytes->integer(1, 1L << 40);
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
  if (const auto factor = given(root, "wall_time_factor"))
    limits.wall = std::chrono::ceil<Duration>(limits.time * factor->number(1, 1000));
}

}  // namespace

void load_dmoj(Problem& problem) {
  const Yaml root = load_yaml(problem.folder / "init.yml");
  if (root.is_null()) root.fail("the file is empty; a problem needs test_cases or an archive");
  if (const auto judge = given(root, "custom_judge"))
    refuse(judge->place(), "custom_judge, which runs inside DMOJ",
           "use \"interactive\" or a bridged checker");
  if (const auto only = given(root, "output_only"); only && only->boolean())
    refuse(only->place(), "output_only problems");
  warn_of_unknown_keys(problem, root, kDmojKeys);
  read_dmoj_limits(root, problem);
  read_dmoj_mode(root, problem);
  CaseReader(problem, root).read();
}

}  // namespace judge
