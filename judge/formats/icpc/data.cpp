#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "formats/icpc/load.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kMostDepth = 32;
constexpr auto kLegacyScoringKeys =
    "on_reject grading grader_flags accept_score reject_score range";
constexpr auto kOtherKeys =
    " input_validator_flags output_validator_flags max_score score_aggregation require_pass "
    "scoring "
    "args input_validator_args output_validator_args static_validator_args input_visualizer_args "
    "output_visualizer_args full_feedback hint description";
constexpr auto kCompanions = ".ans .out .yaml .files .hint .desc .png .jpg .jpeg .svg .pdf";

class DataReader {
 public:
  explicit DataReader(IcpcPackage& package) : package_(package), problem_(package.problem) {}

  IcpcFolder read() {
    const fs::path path = problem_.origin.folder / "data";
    IcpcFolder data = read_settings(path, settings_to_be_generated());
    for (const char* name : {"sample", "secret"}) add_folder(data, path / name, name);
    for (const fs::path& entry : list_folder(path)) {
      const std::string name = entry.filename();
      if (is_one_of(name, "invalid_input invalid_output valid_output")) {
        read_validation_samples(entry, name, data);
      } else if (!is_one_of(name, "sample secret") && !is_settings_file(entry)) {
        package_.strays.push_back(entry);
      }
    }
    const bool needs_generating = is_there(problem_.origin.folder / "generators/generators.yaml");
    const std::string fix = needs_generating
                                ? "judge does not run generators.yaml, so run \"bt generate\" first"
                                : "put .in and .ans files into data/secret";
    if (data.items.empty())
      throw InputError(fmt::format("{}: the problem has no tests; {}", path.string(), fix));
    if (std::get<IcpcFolder>(data.items.back()).name != "secret")
      problem_.warnings.push_back("the only tests are samples; " + fix);
    package_.has_legacy_scoring = package_.is_legacy || saw_legacy_scoring_;
    return data;
  }

 private:
  static bool is_settings_file(const fs::path& path) {
    return is_one_of(path.filename().string(), "testdata.yaml test_group.yaml");
  }

  Yaml load_settings(const fs::path& file) {
    std::string text = read_text_file(problem_.origin.files->admit(file), 16 * kMiB);
    if (package_.surroundings) text = substitute(text, package_.surroundings->constants);
    Yaml settings = parse_yaml(text, file);
    if (const auto score = given(settings, "static_validation_score"))
      refuse(score->place(), "static validators");
    warn_of_unknown_keys(problem_, settings, std::string(kLegacyScoringKeys) + kOtherKeys);
    for (const std::string& key : split(kLegacyScoringKeys, ' '))
      saw_legacy_scoring_ |= given(settings, key).has_value();
    return settings;
  }

  /// BAPCtools keeps the settings of data/ beside its generators, and writes the file from there.
  [[nodiscard]] std::vector<Yaml> settings_to_be_generated() const {
    const fs::path file = problem_.origin.folder / "generators/generators.yaml";
    std::optional<Yaml> settings;
    warn_on_error(problem_, [&] {
      if (is_there(file))
        settings = given(load_yaml(problem_.origin.files->admit(file)), "test_group.yaml");
    });
    return settings && settings->is_map() ? std::vector{*settings} : std::vector<Yaml>();
  }

  IcpcFolder read_settings(const fs::path& path, const std::vector<Yaml>& above) {
    problem_.origin.files->admit(path);
    IcpcFolder folder{.settings = above};
    for (const char* name : {"testdata.yaml", "test_group.yaml"}) {
      if (is_there(path / name))
        folder.settings.push_back(folder.own.emplace(load_settings(path / name)));
    }
    return folder;
  }

  void add_folder(IcpcFolder& parent, const fs::path& path, const std::string& name) {
    if (++entries_ > 2 * kMostTests || split(name, '/').size() > kMostDepth) {
      throw InputError(
          fmt::format("{}: there are too many folders, or more than {} levels; look for a link "
                      "that leads in a circle",
                      path.string(), kMostDepth));
    }
    IcpcFolder folder = read_settings(path, parent.settings);
    folder.name = name;
    for (const auto& [stem, entry] : list_items(path)) {
      const std::string whole_name = name + '/' + printable(stem);
      if (is_folder(entry)) {
        add_folder(folder, entry, whole_name);
      } else {
        folder.items.emplace_back(read_test(entry, whole_name, folder.settings, true));
      }
    }
    if (!folder.items.empty()) parent.items.emplace_back(std::move(folder));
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
                               const IcpcFolder& parent) {
    const IcpcFolder folder = read_settings(path, parent.settings);
    for (const fs::path& file : list_folder(path)) {
      const std::string whole_name = name + '/' + printable(file.stem().string());
      if (is_folder(file) && !fs::is_symlink(file) && file.extension() != ".files")
        read_validation_samples(file, name + '/' + printable(file.filename().string()), folder);
      if (file.extension() != ".in") continue;
      const fs::path output = fs::path(file).replace_extension(".out");
      const bool is_input = name.starts_with("invalid_input");
      if (package_.ignores(file) || (!is_input && !is_there(output))) {
        package_.strays.push_back(file);
        continue;
      }
      ValidationSample sample{
          read_test(file, whole_name, folder.settings, false), {}, name.starts_with("valid")};
      if (!is_input) sample.output = DataFile{output, true};
      std::get<DataFile>(sample.test.input).binary = true;
      problem_.authoring.validation_samples.push_back(std::move(sample));
    }
  }

  IcpcPackage& package_;
  Problem& problem_;
  std::size_t entries_ = 0;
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
