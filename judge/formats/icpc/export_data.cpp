#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/package_files.hpp"
#include "base/text.hpp"
#include "formats/export_samples.hpp"
#include "formats/icpc/export.hpp"

namespace judge::formats {
namespace {

/// A test as one folder sees it. A folder also holds the tests of the groups that it needs.
struct Entry {
  const Test* test;
  const evaluate::TestCase* data;
  Description description;
  double points;
  AdapterCredit credit;
};

using Entries = std::vector<Entry>;

/// With a number first that keeps the order.
std::string numbered(std::size_t index, std::size_t count, const std::string& name) {
  const std::string plain = replace_all(plain_name(name.substr(name.rfind('/') + 1)), "+", "_");
  return fmt::format("{:0{}}-{}", index + 1, std::max<std::size_t>(std::to_string(count).size(), 2),
                     plain.substr(0, 200));
}

class DataWriter {
 public:
  explicit DataWriter(IcpcExport& job) : job_(job), problem_(job.problem) {}

  void write() {
    if (judging_.grading) return write_tree(*judging_.grading);
    Entries samples;
    std::vector<std::size_t> secret;
    for (std::size_t i = 0; i < judging_.groups.size(); ++i) {
      if (judging_.groups[i].sample) {
        std::ranges::copy(entries_of(i, 0), std::back_inserter(samples));
      } else {
        secret.push_back(i);
      }
    }
    if (!samples.empty())
      write_folder("data/sample", samples,
                   job_.is_legacy ? legacy_rule(false, 0) : Document::object());
    double total = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) {
      const Group& group = judging_.groups[secret[i]];
      folders_[secret[i]] = secret.size() == 1 && judging_.pass_fail
                                ? "secret"
                                : "secret/" + numbered(i, secret.size(), group.name);
      total += group.points;
      if (judging_.pass_fail) {
        write_folder("data/" + folders_[secret[i]], entries_of(secret[i], 0), Document::object());
      } else if (job_.is_legacy) {
        write_legacy_group(secret[i]);
      } else {
        write_modern_group(secret[i]);
      }
    }
    if (judging_.pass_fail) return;
    write_settings("data/secret", job_.is_legacy
                                      ? legacy_rule(true, total)
                                      : Document{{"max_score", whole(total, "the problem")}});
    if (job_.is_legacy)
      write_settings("data", {{"on_reject", "continue"},
                              {"grader_flags", "ignore_sample"},
                              {"range", fmt::format("0 {}", total)}});
  }

  void write_validation_samples() {
    std::size_t left_out = 0;
    const auto folder_of = [&](const ValidationSample& sample) -> std::string {
      if (job_.is_legacy || (sample.is_valid && !sample.output)) {
        ++left_out;
        return "";
      }
      if (!sample.output) return "data/invalid_input";
      return sample.is_valid ? "data/valid_output" : "data/invalid_output";
    };
    copy_validation_samples(job_, folder_of,
                            [&](const ValidationSample& sample, const evaluate::TestCase& data,
                                const std::string& path) {
                              Document settings =
                                  settings_of({&sample.test, &data, sample.description, data.points,
                                               AdapterCredit::kWhole});
                              if (!sample.output) settings.erase("output_validator_args");
                              if (!settings.empty())
                                job_.draft.write(path + ".yaml", to_yaml(settings));
                            });
    if (left_out == 0) return;
    job_.warnings.emplace_back(
        job_.is_legacy
            ? "the legacy version has no place for listed valid and invalid inputs and outputs, so "
              "they are left out; --icpc-version 2025-09 has"
            : "the format has no place for valid inputs that are no tests, so they are left out");
  }

  [[nodiscard]] std::optional<std::vector<std::string>> shared_flags() const {
    std::set<std::vector<std::string>> all;
    for (std::size_t i = 0; i < judging_.groups.size(); ++i) {
      for (const Entry& entry : entries_of(i, 0))
        all.insert(checker_flags(job_, *entry.data, entry.points, entry.credit));
    }
    return all.size() == 1 && !job_.writes_scores() ? std::optional(*all.begin()) : std::nullopt;
  }

 private:
  [[nodiscard]] AdapterCredit credit_in(const Group& group) const {
    const bool is_whole = !group.graded && (group.rule == ScoreRule::kAll || group.sample);
    if (judging_.partial_credit != PartialCredit::kPasses)
      return is_whole ? AdapterCredit::kWhole : AdapterCredit::kPartial;
    if (judging_.pass_fail || (!group.graded && group.points == 0)) return AdapterCredit::kIgnored;
    return is_whole ? AdapterCredit::kWhole : AdapterCredit::kAny;
  }

  /// For a test that stands in `group` only because that needs it.
  [[nodiscard]] AdapterCredit credit_as_need_of(const Group& group) const {
    if (judging_.partial_credit == PartialCredit::kPasses) return AdapterCredit::kIgnored;
    if (judging_.partial_credit == PartialCredit::kFails) return AdapterCredit::kWhole;
    if (job_.is_legacy && group.rule == ScoreRule::kMin) return AdapterCredit::kPartial;
    if ((judging_.output_validator()) && group.rule != ScoreRule::kAll) {
      const std::string warning = fmt::format(
          "the format cannot cap {} by partial credit in the groups that it needs, so that leaves "
          "it nothing",
          group.name);
      if (std::ranges::count(job_.warnings, warning) == 0) job_.warnings.push_back(warning);
    }
    return AdapterCredit::kWhole;
  }

  /// `points` is what the group pays.
  [[nodiscard]] Entries entries_of(std::size_t index, double points) const {
    const Group& group = judging_.groups[index];
    Entries entries;
    for (std::size_t i = 0; i < group.tests.size(); ++i) {
      const double share = group.rule == ScoreRule::kSum && group.weight > 0 && !group.graded
                               ? group.tests[i].weight / group.weight
                               : 1;
      entries.push_back({&group.tests[i], &job_.prepared.tests[index][i], group.description,
                         points * share, credit_in(group)});
    }
    return entries;
  }

  [[nodiscard]] Document legacy_rule(bool adds_up, double most) const {
    if (judging_.pass_fail) return Document::object();
    // The default grader rounds each score to six decimals.
    const double bound = most == std::floor(most) ? most : most + 1e-4;
    return {{"on_reject", adds_up ? "continue" : "break"},
            {"grader_flags", adds_up ? "first_error accept_if_any_accepted" : "min"},
            {"range", fmt::format("0 {}", bound)}};
  }

  static long whole(double points, const std::string& owner) {
    if (std::abs(points - std::round(points)) < 1e-9) return std::lround(points);
    throw InputError(fmt::format(
        "version 2025-09 has only whole scores, and {} is worth {}; use the legacy version", owner,
        points));
  }

  void write_settings(const fs::path& folder, const Document& settings) const {
    if (!settings.empty())
      job_.draft.write(folder / (job_.is_legacy ? "testdata.yaml" : "test_group.yaml"),
                       to_yaml(settings));
  }

  [[nodiscard]] Document settings_of(const Entry& entry) const {
    const TestSettings& own = entry.test->settings;
    const std::vector<std::string> flags =
        checker_flags(job_, *entry.data, entry.points, entry.credit);
    const std::vector<Validator>& validators = problem_.authoring.validators;
    auto arguments = own.validator_arguments;
    for (const Validator& validator : validators) {
      if (validator.is_optional) arguments.erase(validator.name);
    }
    const bool is_shared = arguments.size() == 1 &&
                           (std::ranges::count(validators, false, &Validator::is_optional) == 1 ||
                            arguments.contains(TestSettings::kEveryValidator));
    std::vector<std::string> shared = description_flags(problem_, entry.description);
    if (is_shared) std::ranges::copy(arguments.begin()->second, std::back_inserter(shared));
    Document settings = Document::object();
    if (job_.is_legacy) {
      if (!is_shared && !arguments.empty())
        throw InputError(
            "the legacy version has no form for different arguments to each validator; use "
            "--icpc-version 2025-09");
      settings = {{"input_validator_flags", join(shared, " ")},
                  {"output_validator_flags", join(flags, " ")}};
      if (job_.shared_flags) settings.erase("output_validator_flags");
      if (!judging_.pass_fail) settings["accept_score"] = entry.points;
      return settings;
    }
    if (!own.arguments.empty()) settings["args"] = own.arguments;
    if (!shared.empty()) settings["input_validator_args"] = shared;
    if (!is_shared && !arguments.empty()) settings["input_validator_args"] = arguments;
    if (!flags.empty()) settings["output_validator_args"] = flags;
    return settings;
  }

  void write_test(const Entry& entry, const std::string& name) {
    const auto [first, is_new] = written_.emplace(entry.test, name);
    if (const auto* input = std::get_if<DataFile>(&entry.test->input);
        input != nullptr && name.starts_with("data/sample/")) {
      const fs::path shown = fs::path(input->path).replace_extension(".interaction");
      if (is_there(shown))
        job_.draft.copy(name + ".interaction", problem_.origin.files->admit(shown));
    }
    // DOMjudge would take a link's own text for the data.
    if (is_new || job_.is_domjudge || !entry.data->files.empty())
      return job_.copy_test(*entry.data, name);
    for (const char* extension : {".in", ".ans"})
      job_.draft.link(name + extension, first->second + extension);
  }

  /// Tests that differ in their settings get a file each or, in the legacy version, folders that
  /// combine by the same `rule`.
  void write_folder(const std::string& folder, const Entries& entries, Document rule) {
    std::vector<Document> settings;
    std::ranges::transform(entries, std::back_inserter(settings),
                           [&](const Entry& entry) { return settings_of(entry); });
    // DOMjudge pays accept_score once for a folder, and passes over a test that gets no score.txt.
    const bool keeps_apart = job_.is_domjudge && !judging_.pass_fail && entries.size() > 1 &&
                             (job_.writes_scores() || rule["grader_flags"] != "min");
    const bool are_alike =
        !keeps_apart && std::ranges::count(settings, settings[0]) == std::ssize(settings);
    for (std::size_t start = 0, end = 1; start < entries.size(); start = end++) {
      const std::string name =
          folder + '/' + numbered(start, entries.size(), entries[start].test->name);
      if (are_alike || !job_.is_legacy) {
        write_test(entries[start], name);
        if (!are_alike) job_.draft.write(name + ".yaml", to_yaml(settings[start]));
        continue;
      }
      while (!keeps_apart && end < entries.size() && settings[end] == settings[start]) ++end;
      write_folder(name, {&entries[start], &entries[end - 1] + 1}, rule);
    }
    if (are_alike) rule.update(settings[0]);
    write_settings(folder, rule);
  }

  /// The tests of the groups that it needs, directly or not.
  [[nodiscard]] Entries needed_by(std::size_t index, double points) const {
    std::set<std::size_t> needs{index};
    for (auto need = needs.rbegin(); need != needs.rend(); ++need)
      needs.insert(judging_.groups[*need].needs.begin(), judging_.groups[*need].needs.end());
    needs.erase(index);
    Entries entries;
    for (const std::size_t need : needs) {
      const AdapterCredit credit = credit_as_need_of(judging_.groups[index]);
      for (const Entry& entry : entries_of(need, 0))
        entries.push_back({entry.test, entry.data, entry.description, points, credit});
    }
    return entries;
  }

  void write_legacy_group(std::size_t index) {
    const Group& group = judging_.groups[index];
    const std::string folder = "data/" + folders_[index];
    const bool adds_up = group.rule == ScoreRule::kSum;
    // DOMjudge adds up the parts after a rejection too, so there the least of the two counts.
    const double gate = adds_up && !job_.is_domjudge ? 0 : group.points;
    Entries entries = needed_by(index, gate);
    if (adds_up && !entries.empty()) {
      write_folder(folder + "/1-needed", entries, legacy_rule(false, gate));
      write_folder(folder + "/2-own", entries_of(index, group.points),
                   legacy_rule(true, group.points));
      Document rule = legacy_rule(false, group.points);
      rule["grader_flags"] = job_.is_domjudge ? "first_error min" : "first_error";
      return write_settings(folder, rule);
    }
    std::ranges::copy(entries_of(index, group.points), std::back_inserter(entries));
    write_folder(folder, entries, legacy_rule(adds_up, group.points));
  }

  [[nodiscard]] const char* aggregation_of(const Group& group) const {
    if (group.rule == ScoreRule::kSum) return "sum";
    const bool has_partial_credit = judging_.output_validator();
    return group.rule == ScoreRule::kMin && has_partial_credit ? "min" : "pass-fail";
  }

  /// Only a pass-fail group can be required, so the tests of any other are linked into one.
  std::string required_folder(std::size_t need, const Group& by) {
    const Group& group = judging_.groups[need];
    const AdapterCredit credit = credit_as_need_of(by);
    if (group.sample) return "sample";
    if (std::string_view(aggregation_of(group)) == "pass-fail") return folders_[need];
    std::string folder = folders_[need] + "-passed";
    if (!linked_.insert(need).second) return folder;
    Entries entries = entries_of(need, 0);
    for (Entry& entry : entries) entry.credit = credit;
    Document rule{{"max_score", 0}, {"score_aggregation", "pass-fail"}};
    add_required(group, rule);
    write_folder("data/" + folder, entries, rule);
    return folder;
  }

  void add_required(const Group& group, Document& rule) {
    for (const std::size_t need : group.needs)
      rule["require_pass"].push_back(required_folder(need, group));
  }

  void write_modern_group(std::size_t index) {
    const Group& group = judging_.groups[index];
    Document rule{{"max_score", 0}, {"score_aggregation", aggregation_of(group)}};
    add_required(group, rule);
    const Entries entries = entries_of(index, group.points);
    if (std::ranges::count(entries, entries[0].points, &Entry::points) == std::ssize(entries)) {
      rule["max_score"] = whole(group.points, "the group " + group.name);
      return write_folder("data/" + folders_[index], entries, rule);
    }
    // The tests of one group have equal shares.
    for (std::size_t i = 0; i < entries.size(); ++i) {
      rule["max_score"] = whole(entries[i].points, "the test " + entries[i].test->name);
      write_folder(fmt::format("data/{}-{}", folders_[index],
                               numbered(i, entries.size(), entries[i].test->name)),
                   {entries[i]}, rule);
    }
  }

  [[nodiscard]] const Group& first_group(const Grading& node) const {
    return node.group ? judging_.groups[*node.group] : first_group(node.parts[0]);
  }

  void write_tree(const Grading& root) {
    const bool has_samples = first_group(root).sample;
    if (root.parts.size() != (has_samples ? 2 : 1) || root.parts[0].group ||
        root.parts.back().group) {
      throw InputError(
          "the top of an ICPC grading tree has only the samples and the rest; regroup \"grading\", "
          "or export it --to judge");
    }
    write_settings("data", rule_of(root));
    if (has_samples) write_node("data/sample", root.parts[0]);
    write_node("data/secret", root.parts.back());
  }

  static Document rule_of(const Grading& node) {
    return {{"on_reject", node.stops_at_rejection ? "break" : "continue"},
            {"grading", node.is_custom ? "custom" : "default"},
            {"grader_flags", join(node.flags, " ")},
            {"reject_score", node.reject_score},
            {"range", fmt::format("-inf {}", node.best.value_or(kUnbounded))}};
  }

  void write_node(const std::string& folder, const Grading& node) {
    Document rule = rule_of(node);
    std::optional<Document> shared;
    for (std::size_t i = 0; i < node.parts.size(); ++i) {
      const std::string name =
          folder + '/' + numbered(i, node.parts.size(), first_group(node.parts[i]).name);
      if (!node.parts[i].group) {
        write_node(name, node.parts[i]);
        continue;
      }
      const Entries entries =
          entries_of(node.parts[i].group.value(), node.accept_score.value_or(0));
      for (std::size_t k = 0; k < entries.size(); ++k) {
        if (!shared) shared = settings_of(entries[k]);
        if (*shared != settings_of(entries[k]))
          throw InputError(
              "the legacy version has no form for different settings within one part of a grading "
              "tree; export it --to judge");
        write_test(entries[k], (node.parts.size() == 1 ? folder + '/' : name + '-') +
                                   numbered(k, entries.size(), entries[k].test->name));
      }
    }
    if (shared) rule.update(*shared);
    write_settings(folder, rule);
  }

  IcpcExport& job_;
  const Problem& problem_;
  const Judging& judging_ = problem_.judging;
  std::map<std::size_t, std::string> folders_;  // of the groups, below data/
  std::map<const Test*, std::string> written_;
  std::set<std::size_t> linked_;  // the groups that have a pass-fail folder of links
};

}  // namespace

std::optional<std::vector<std::string>> flags_of_all_tests(IcpcExport& job) {
  return DataWriter(job).shared_flags();
}

void write_icpc_data(IcpcExport& job) {
  DataWriter writer(job);
  writer.write();
  writer.write_validation_samples();
}

}  // namespace judge::formats
