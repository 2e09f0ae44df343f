#include "stress/save.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/format.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "model/score.hpp"
#include "stress/settings.hpp"

namespace judge::stress {
namespace {

/// Where the input comes from. Some formats number their tests, so a name can change.
std::string origin_of(const Test& test) {
  if (const auto* text = std::get_if<InlineText>(&test.input)) return text->text;
  if (const auto* file = std::get_if<DataFile>(&test.input)) return file->path;
  const auto* call = std::get_if<GeneratorCall>(&test.input);
  return call != nullptr ? call->generator + ' ' + join(call->arguments, " ") : test.name;
}

bool is_same_test(const Test& left, const Test& right) {
  return origin_of(left) == origin_of(right);
}

class Saver {
 public:
  Saver(Problem problem, const evaluate::TestBuilder& builder,
        const evaluate::PreparedProblem& prepared, const std::string& stem,
        FileTransaction& transaction)
      : problem_(std::move(problem)),
        builder_(builder),
        prepared_(prepared),
        stem_(stem),
        transaction_(transaction),
        start_(transaction.savepoint()) {
    if (!problem_.authoring.published_hashes)
      lock_ = formats::read_lock(formats::lock_path(problem_));
  }

  /// The last group is tried first: an earlier one often has limits that only its name states.
  SavedTest save(const Case& test, const TestSettings& settings) {
    std::string reason = "no group that scores has constraints and settings that it meets";
    for (const bool needs_points : {true, false}) {
      for (std::size_t group = problem_.judging.groups.size(); group-- > 0;) {
        if ((problem_.judging.groups[group].points > 0) != needs_points ||
            !fits(group, test, settings))
          continue;
        const std::size_t savepoint = transaction_.savepoint();
        try {
          return add(group, test, settings);
        } catch (const InputError& error) {
          transaction_.roll_back_to(savepoint);
          reason = error.what();
        }
      }
    }
    throw InputError("cannot save the test: " + reason);
  }

  void finish() {
    if (lock_ && transaction_.savepoint() > start_)
      formats::write_package_file(problem_, formats::lock_path(problem_),
                                  formats::format_lock(*lock_), transaction_);
  }

 private:
  [[nodiscard]] bool fits(std::size_t index, const Case& test, const TestSettings& settings) const {
    const Group& group = problem_.judging.groups[index];
    if (!is_scored(problem_, group) ||
        (group.description &&
         input::find_input_fault(group.description, std::string_view(test.input))))
      return false;
    // Only the validators' arguments may differ, and then the group's own decide.
    for (std::size_t i = 0; i < prepared_.tests[index].size(); ++i) {
      const TestSettings& stated = prepared_.judging.groups[index].tests[i].settings;
      TestSettings own = stated;
      if (own == settings) return true;
      own.validator_arguments = settings.validator_arguments;
      if (own != settings) continue;
      evaluate::TestCase data = prepared_.tests[index][i];
      data.input = execute::Data(test.input);
      return !builder_.programs().validate(stated, data);
    }
    return false;
  }

  [[nodiscard]] std::string free_name(const Group& group) const {
    for (std::size_t number = 1;; ++number) {
      std::string name = fmt::format("{}-{}", stem_, number);
      const auto has_it = [&](const Test& test) { return test.name.ends_with('/' + name); };
      const auto exists = [&](const char* extension) {
        return is_there(format_.test_folder(problem_, group) / (name + extension));
      };
      if (std::ranges::none_of(group.tests, has_it) &&
          std::ranges::none_of(std::array{".in", ".ans", ".out", ".a"}, exists))
        return name;
    }
  }

  SavedTest add(std::size_t group, const Case& test, const TestSettings& settings) {
    const std::string name = free_name(problem_.judging.groups[group]);
    const fs::path file =
        format_.save_test(problem_, group, {name, test.input, test.answer}, transaction_);
    Problem grown = formats::load_problem(problem_.origin.path);
    const std::size_t place = find_addition(grown, group);
    const std::vector<Test>& all = grown.judging.groups[group].tests;
    require_same(all[place], test, settings);
    SavedTest saved{all[place].name, file};
    if (lock_) add_to_lock(grown, all, place, test);
    problem_ = std::move(grown);
    return saved;
  }

  void add_to_lock(const Problem& grown, const std::vector<Test>& all, std::size_t place,
                   const Case& test) {
    std::map<std::string, std::string> new_names;
    for (std::size_t i = 0; i < grown.judging.groups.size(); ++i) {
      const std::vector<Test>& now = grown.judging.groups[i].tests;
      const std::vector<Test>& before = problem_.judging.groups[i].tests;
      for (std::size_t j = 0; j < before.size(); ++j)
        new_names[before[j].name] = now[&now == &all && j >= place ? j + 1 : j].name;
    }
    Lock& lock = lock_.value();
    for (LockedTest& locked : lock) {
      if (new_names.contains(locked.name)) locked.name = new_names.at(locked.name);
    }
    const auto next =
        std::ranges::find(lock, all[place > 0 ? place - 1 : 0].name, &LockedTest::name);
    lock.insert(next == lock.end() ? next : next + 1,
                {all[place].name, sha256_hex(test.input), sha256_hex(test.answer)});
  }

  static void require_same(const Test& loaded, const Case& test, const TestSettings& settings) {
    TestSettings own = loaded.settings;
    own.validator_arguments = settings.validator_arguments;
    const auto* text = std::get_if<InlineText>(&loaded.input);
    if (own != settings || (text != nullptr && text->text != test.input))
      throw InputError(loaded.name + " would not be the same test there; add it by hand");
  }

  /// Its place in the group, if it is all that has changed.
  [[nodiscard]] std::size_t find_addition(const Problem& grown, std::size_t group) const {
    std::size_t place = SIZE_MAX;
    bool is_same = grown.judging.groups.size() == problem_.judging.groups.size();
    for (std::size_t i = 0; is_same && i < grown.judging.groups.size(); ++i) {
      std::vector<Test> others = grown.judging.groups[i].tests;
      const auto added =
          std::ranges::mismatch(others, problem_.judging.groups[i].tests, is_same_test).in1;
      if (i == group && added != others.end()) {
        place = added - others.begin();
        others.erase(added);
      }
      is_same = std::ranges::equal(others, problem_.judging.groups[i].tests, is_same_test);
    }
    const std::string where = "adding it to " + problem_.judging.groups[group].name;
    if (!is_same || place == SIZE_MAX)
      throw InputError(where + " would change other tests; add it by hand");
    if (max_score_of(grown) != max_score_of(problem_))
      throw InputError(where + " would change the maximum score; add it by hand");
    return place;
  }

  /// As a submission that does not compile is told, for which no grader program runs.
  [[nodiscard]] static double max_score_of(const Problem& problem) {
    SubmissionReport report{.verdict = Verdict::kCE, .groups = blank_groups(problem.judging)};
    score(problem.judging, true, report);
    return report.max_score;
  }

  Problem problem_;  // with the tests that were added so far
  const formats::Format& format_ = formats::format_named(problem_.origin.format);
  const evaluate::TestBuilder& builder_;
  const evaluate::PreparedProblem& prepared_;
  const std::string& stem_;
  FileTransaction& transaction_;
  std::size_t start_;
  std::optional<Lock> lock_;
};

}  // namespace

void require_savable(const Problem& problem) {
  if (!problem.origin.archive.empty()) {
    throw InputError(fmt::format("--save does not write into an archive; unpack {} first",
                                 problem.origin.archive.string()));
  }
  const formats::Format& format = formats::format_named(problem.origin.format);
  if (format.save_test == nullptr) {
    throw InputError(fmt::format(
        "--save cannot add a test to a package in the {} format; convert it with \"judge export\", "
        "or take the input from --json",
        problem.origin.format));
  }
  const fs::path folder = problem.origin.folder.empty() ? "." : problem.origin.folder;
  for (const fs::path& path : {folder, format.test_list(problem)}) {
    if (path != folder && fs::is_symlink(path))
      throw InputError(fmt::format(
          "--save does not write through the link {}; name the problem where it really is",
          path.string()));
    if (access(path.c_str(), W_OK) < 0)
      throw InputError(fmt::format("--save cannot write {}; work on a copy", path.string()));
  }
  if (!problem.authoring.published_hashes)
    std::ignore = formats::read_lock(formats::lock_path(problem));
}

std::vector<SavedTest> save_tests(const Problem& problem, const evaluate::TestBuilder& builder,
                                  const evaluate::PreparedProblem& prepared,
                                  const std::vector<Case>& cases, const std::string& stem,
                                  FileTransaction& transaction) {
  require_savable(problem);
  std::map<std::string, std::string> names;  // by the hash of the input
  for (const LockedTest& test : evaluate::lock_of(prepared)) names.emplace(test.input, test.name);
  const std::vector<Setting> settings = settings_of(problem, prepared);
  Saver saver(problem, builder, prepared, stem, transaction);
  std::vector<SavedTest> saved;
  for (const Case& test : cases) {
    if (test.breaks_reference)
      throw InputError("cannot save a test on which the reference fails; fix the reference first");
    std::string& name = names[sha256_hex(test.input)];
    saved.push_back(name.empty()
                        ? saver.save(test, find_setting(settings, test.model).model->settings)
                        : SavedTest{name});
    name = saved.back().name;
  }
  saver.finish();
  return saved;
}

}  // namespace judge::stress
