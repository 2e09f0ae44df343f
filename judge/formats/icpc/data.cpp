#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/generated.hpp"
#include "formats/icpc/generators.hpp"
#include "formats/icpc/load.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kMostDepth = 32;
constexpr auto kLegacyScoringKeys =
    "on_reject grading grader_flags accept_score reject_score range";
constexpr auto kOtherKeys =
    " input_validator_flags output_validator_flags max_score score_aggregation require_pass "
    "scoring "
    "args input_validator_args answer_validator_args output_validator_args static_validator_args "
    "input_visualizer_args "
    "output_visualizer_args full_feedback hint description";
constexpr auto kCompanions = ".ans .out .yaml .files .hint .desc .png .jpg .jpeg .svg .pdf";
/// With the names that older releases of BAPCtools had.
constexpr auto kListedCaseFolders =
    "invalid_input invalid_answer invalid_output valid_output invalid_inputs invalid_answers "
    "invalid_outputs valid_outputs bad";

const FolderRule& rule_of(const FolderRule& parent, const std::string& name) {
  static const FolderRule kNone;
  const auto found = parent.folders.find(name);
  return found == parent.folders.end() ? kNone : found->second;
}

/// The rules by the names that their files have, or will have. Releases of BAPCtools number a list
/// in different ways, so where a name has as many files as rules, they go together in their order.
std::map<std::string, const TestRule*> rules_by_file(const FolderRule& rules,
                                                     const fs::path& folder) {
  std::map<std::string, std::vector<std::string>> files;
  for (const fs::path& file : rules.tests.empty() ? std::vector<fs::path>() : list_folder(folder)) {
    const std::string name = file.filename();
    if (is_digit(name[0]) &&
        !(rules.tests.contains(file.stem()) && rules.tests.at(file.stem()).unnumbered.empty()))
      files[without_test_number(name)].push_back(file.stem());
  }
  std::map<std::string, std::size_t> totals;
  for (const auto& rule : rules.tests) ++totals[rule.second.unnumbered];
  std::map<std::string, std::size_t> taken;
  std::map<std::string, const TestRule*> by_file;
  for (const auto& [name, rule] : rules.tests) {
    const std::vector<std::string>& built = files[rule.unnumbered];
    const bool goes_in_order = !rule.unnumbered.empty() && built.size() == totals[rule.unnumbered];
    by_file[goes_in_order ? built[taken[rule.unnumbered]++] : name] = &rule;
  }
  return by_file;
}

class DataReader {
 public:
  explicit DataReader(IcpcPackage& package) : package_(package), problem_(package.problem) {}

  IcpcFolder read() {
    const fs::path path = problem_.origin.folder / "data";
    const FolderRule rules = read_rules();
    IcpcFolder data = read_settings(path, {}, rules);
    for (const char* name : {"sample", "secret"})
      add_folder(data, path / name, name, rule_of(rules, name));
    for (const std::string& name : split_words(kListedCaseFolders))
      read_validation_samples(path / name, name, data, rule_of(rules, name));
    for (const fs::path& entry : list_folder(path)) {
      const std::string name = entry.filename();
      if (!is_one_of(name, kListedCaseFolders) &&
          !is_one_of(name, "sample secret testing_tool_test fuzz") && !is_settings_file(entry))
        package_.strays.push_back(entry);
    }
    const std::string fix = "put .in and .ans files into data/secret";
    if (data.items.empty())
      throw InputError(fmt::format("{}: the problem has no tests; {}", path.string(), fix));
    if (std::get<IcpcFolder>(data.items.back()).name != "secret")
      problem_.warnings.push_back("the only tests are samples; " + fix);
    if (!unlisted_.empty()) {
      problem_.warnings.push_back(
          fmt::format("generators.yaml does not list {} of data/, such as {}; they are run too",
                      count_of(unlisted_.size(), "test"), unlisted_[0]));
    }
    package_.has_legacy_scoring = package_.is_legacy || saw_legacy_scoring_;
    return data;
  }

 private:
  static bool is_settings_file(const fs::path& path) {
    return is_one_of(path.filename().string(), "testdata.yaml test_group.yaml");
  }

  /// A package whose tests are all built can do without its rules.
  FolderRule read_rules() {
    const auto is_input = [](const auto& file) { return file.first.ends_with(".in"); };
    if (!is_there(generators_file(problem_))) return {};
    if (std::ranges::none_of(files_below(problem_.origin.folder / "data/secret"), is_input))
      return read_generators(package_);
    FolderRule rules;
    warn_on_error(
        problem_, [&] { rules = read_generators(package_); },
        " (only the files of data/ are used)");
    return rules;
  }

  Yaml load_settings(const fs::path& file) {
    std::string text = read_text_file(problem_.origin.files->admit(file), 16 * kMiB);
    if (package_.surroundings) text = substitute(text, package_.surroundings->constants);
    return checked_settings(parse_yaml(text, file));
  }

  Yaml checked_settings(const Yaml& settings) {
    if (const auto score = given(settings, "static_validation_score"))
      refuse(score->place(), "static validators");
    warn_of_unknown_keys(problem_, settings, std::string(kLegacyScoringKeys) + kOtherKeys);
    for (const std::string& key : split(kLegacyScoringKeys, ' '))
      saw_legacy_scoring_ |= given(settings, key).has_value();
    return settings;
  }

  IcpcFolder read_settings(const fs::path& path, const std::vector<Yaml>& above,
                           const FolderRule& rules) {
    problem_.origin.files->admit(path);
    IcpcFolder folder{.settings = above};
    // BAPCtools writes the file from the rule.
    if (rules.settings)
      folder.settings.push_back(folder.own.emplace(checked_settings(*rules.settings)));
    for (const char* name : {"testdata.yaml", "test_group.yaml"}) {
      if (!rules.settings && is_there(path / name))
        folder.settings.push_back(folder.own.emplace(load_settings(path / name)));
    }
    return folder;
  }

  void add_folder(IcpcFolder& parent, const fs::path& path, const std::string& name,
                  const FolderRule& rules) {
    if (++entries_ > 2 * kMostTests || split(name, '/').size() > kMostDepth) {
      throw InputError(
          fmt::format("{}: there are too many folders, or more than {} levels; look for a link "
                      "that leads in a circle",
                      path.string(), kMostDepth));
    }
    IcpcFolder folder = read_settings(path, parent.settings, rules);
    folder.name = name;
    const std::map<std::string, const TestRule*> listed = rules_by_file(rules, path);
    std::set<std::pair<std::string, fs::path>> items = list_items(path);
    for (const auto& rule : listed) items.emplace(rule.first, path / (rule.first + ".in"));
    for (const auto& rule : rules.folders) items.emplace(rule.first, path / rule.first);
    for (const auto& [stem, entry] : items) {
      const std::string whole_name = name + '/' + printable(stem);
      if (is_folder(entry) || rules.folders.contains(entry.filename())) {
        add_folder(folder, entry, whole_name, rule_of(rules, stem));
      } else if (listed.contains(stem)) {
        folder.items.emplace_back(read_rule(*listed.at(stem), entry, whole_name, folder.settings));
      } else {
        if (!listed.empty()) unlisted_.push_back(whole_name);
        folder.items.emplace_back(read_test(entry, whole_name, folder.settings, true));
      }
    }
    if (!folder.items.empty()) parent.items.emplace_back(std::move(folder));
  }

  /// `input` is where BAPCtools would write it.
  Test read_rule(const TestRule& rule, const fs::path& input, const std::string& name,
                 std::vector<Yaml> settings) {
    Test test = rule.test;
    test.name = name;
    use_built_files(problem_, test, input, fs::path(input).replace_extension(".ans"));
    if (!test.answer && test.made_by && !problem_.judging.has_plain_answers())
      test.answer = InlineText{};
    const fs::path own = fs::path(input).replace_extension(".yaml");
    if (rule.settings || is_there(own))
      settings.push_back(rule.settings ? checked_settings(*rule.settings) : load_settings(own));
    test.settings = read_test_settings(settings);
    test.settings.files = files_below(fs::path(input).replace_extension(".files"));
    return test;
  }

  /// The inputs and folders, in the order of their names without extension.
  std::set<std::pair<std::string, fs::path>> list_items(const fs::path& folder) {
    std::set<std::pair<std::string, fs::path>> items;
    const std::vector<fs::path> entries = list_folder(folder);
    std::vector<fs::path> paired;
    std::ranges::copy_if(entries, std::back_inserter(paired), has_answer);
    for (const fs::path& entry : entries) {
      const std::string extension = entry.extension();
      const bool is_companion =
          is_one_of(extension, kCompanions) && is_there(fs::path(entry).replace_extension(".in"));
      if (is_companion || is_settings_file(entry) ||
          is_one_of(extension, ".interaction .statement .download"))
        continue;
      if (is_stray(entry, paired)) {
        package_.strays.push_back(entry);
      } else {
        items.emplace(is_folder(entry) ? entry.filename() : entry.stem(), entry);
      }
    }
    return items;
  }

  static bool has_answer(const fs::path& file) {
    return file.extension() == ".in" && is_there(fs::path(file).replace_extension(".ans"));
  }

  [[nodiscard]] bool is_stray(const fs::path& entry, const std::vector<fs::path>& paired) const {
    if (package_.ignores(entry)) return true;
    if (is_folder(entry)) return entry.extension() == ".files";
    if (entry.extension() != ".in") return true;
    const bool needs_no_answer = !problem_.judging.has_plain_answers() && has_plain_name(entry);
    return !has_answer(entry) && !needs_no_answer && is_stray_input(entry, paired);
  }

  Test read_test(const fs::path& input, const std::string& name, std::vector<Yaml> settings,
                 bool needs_answer) {
    const auto beside = [&](const char* extension) {
      return fs::path(input).replace_extension(extension);
    };
    if (++entries_ > 2 * kMostTests)
      throw InputError(input.string() + ": a problem can have at most 100,000 tests; use fewer");
    Test test{name, DataFile{input}, InlineText{}, input};
    if (is_there(beside(".ans"))) {
      test.answer = DataFile{beside(".ans")};
    } else if (needs_answer && problem_.judging.has_plain_answers()) {
      throw InputError(fmt::format("{} has no answer; add {}", input.string(),
                                   beside(".ans").filename().string()));
    }
    if (is_there(beside(".yaml"))) settings.push_back(load_settings(beside(".yaml")));
    test.settings = read_test_settings(settings);
    test.settings.files = files_below(beside(".files"));
    return test;
  }

  [[nodiscard]] TestSettings read_test_settings(const std::vector<Yaml>& maps) const {
    const auto either = [&](const char* modern, const char* legacy) {
      const auto node = inherited(maps, modern);
      return node ? node : inherited(maps, legacy);
    };
    TestSettings settings;
    if (const auto node = inherited(maps, "args")) settings.arguments = node->words();
    if (const auto node = either("input_validator_args", "input_validator_flags"))
      settings.validator_arguments = read_validator_arguments(*node);
    if (const auto node = inherited(maps, "answer_validator_args"))
      settings.answer_validator_arguments = read_validator_arguments(*node);
    const auto node = either("output_validator_args", "output_validator_flags");
    if (!node) return settings;
    const std::vector<std::string> flags = (node->is_map() ? node->at("flags") : *node).words();
    if (problem_.judging.output_validator()) {
      settings.checker_arguments = flags;
    } else {
      std::vector<std::string> all = package_.checker_flags;
      all.insert(all.end(), flags.begin(), flags.end());
      settings.comparer = icpc_comparer(all, node->place());
    }
    return settings;
  }

  static std::map<std::string, std::vector<std::string>> read_validator_arguments(
      const Yaml& node) {
    if (!node.is_map()) return {{TestSettings::kEveryValidator, node.words()}};
    const auto stem = [](const Yaml& name) { return fs::path(name.text()).stem().string(); };
    if (node.find("name") && node.find("flags"))
      return {{stem(node.at("name")), node.at("flags").words()}};
    std::map<std::string, std::vector<std::string>> arguments;
    for (const auto& [name, words] : node.entries()) arguments[stem(name)] = words.words();
    return arguments;
  }

  void read_validation_samples(const fs::path& path, const std::string& name,
                               const IcpcFolder& parent, const FolderRule& rules) {
    if (!is_there(path) && !rules.list) return;
    const IcpcFolder folder = read_settings(path, parent.settings, rules);
    const std::map<std::string, const TestRule*> listed = rules_by_file(rules, path);
    std::set<std::string> folders;
    for (const auto& rule : rules.folders) folders.insert(rule.first);
    for (const auto& [stem, rule] : listed) {
      add_sample(
          {read_rule(*rule, path / (stem + ".in"), name + '/' + printable(stem), folder.settings),
           rule->output},
          rule->test.answer.has_value());
    }
    for (const fs::path& file : list_folder(path)) {
      if (is_folder(file) && !fs::is_symlink(file) && file.extension() != ".files")
        folders.insert(file.filename());
      if (file.extension() != ".in" || listed.contains(file.stem())) continue;
      ValidationSample sample{
          read_test(file, name + '/' + printable(file.stem().string()), folder.settings, false)};
      if (const fs::path output = fs::path(file).replace_extension(".out"); is_there(output))
        sample.output = DataFile{output, true};
      if (package_.ignores(file) || !add_sample(std::move(sample), has_answer(file)))
        package_.strays.push_back(file);
    }
    for (const std::string& inner : folders)
      read_validation_samples(path / inner, name + '/' + printable(inner), folder,
                              rule_of(rules, inner));
  }

  /// The folder that it is named after says what it is for. Returns whether it has the files for
  /// that.
  bool add_sample(ValidationSample sample, bool has_own_answer) {
    const std::string folder = split(sample.test.name, '/')[0];
    const bool is_output = folder.find("valid_output") != std::string::npos;
    sample.is_valid = folder.starts_with("valid");
    sample.is_answer = folder.starts_with("invalid_answer") || (folder == "bad" && has_own_answer);
    if ((is_output && !sample.output) || (sample.is_answer && !has_own_answer)) return false;
    if (!is_output) sample.output.reset();
    if (auto* file = std::get_if<DataFile>(&sample.test.input)) file->binary = true;
    if (auto* file =
            sample.is_answer ? std::get_if<DataFile>(&sample.test.answer.value()) : nullptr)
      file->binary = true;
    problem_.authoring.validation_samples.push_back(std::move(sample));
    return true;
  }

  IcpcPackage& package_;
  Problem& problem_;
  std::size_t entries_ = 0;
  std::vector<std::string> unlisted_;
  bool saw_legacy_scoring_ = false;
};

}  // namespace

IcpcFolder read_icpc_data(IcpcPackage& package) {
  return DataReader(package).read();
}

Comparer icpc_comparer(const std::vector<std::string>& flags, const std::string& place) {
  const std::vector<std::string> known{"case_sensitive", "space_change_sensitive",
                                       "float_tolerance", "float_absolute_tolerance",
                                       "float_relative_tolerance"};
  Comparer comparer{.ignore_case = true};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (std::ranges::count(known, flag) == 0) {
      throw InputError(fmt::format("{}: the default validator has no flag {}; {}", place,
                                   quote(flag), suggest(flag, known)));
    }
    if (flag == "case_sensitive") comparer.ignore_case = false;
    if (flag == "space_change_sensitive") comparer.spacing = Comparer::Spacing::kExact;
    if (!flag.starts_with("float")) continue;
    const auto tolerance = ++i < flags.size() ? parse_number(flags[i]) : std::nullopt;
    if (!tolerance || *tolerance < 0)
      throw InputError(fmt::format("{}: put a tolerance such as 1e-6 after {}", place, flag));
    if (flag != "float_relative_tolerance") comparer.absolute = tolerance;
    if (flag != "float_absolute_tolerance") comparer.relative = tolerance;
  }
  return comparer;
}

}  // namespace judge::formats
