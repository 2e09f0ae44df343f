// Checkers, interactors and validators, inside an adapter where they are not as Polygon has them.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/embedded_files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "formats/polygon/export.hpp"

namespace judge::formats {
namespace {

using ArgumentsByGroup = std::map<std::string, std::vector<std::string>>;  // "" for any other

/// What runtime/adapters/polygon_adapter.* needs to know of the program in it.
struct Adaptation {
  std::string role;
  std::string protocol;
  ArgumentsByGroup arguments;
  std::string credit = "whole";
  double full_points = 0;
  double full_percent = 100;
  bool relays = false;
};

PolygonProgram adapt_python(const std::map<std::string, std::string>& files,
                            const std::string& entry, const Adaptation& how) {
  const nlohmann::json settings{{"files", files},
                                {"entry", entry},
                                {"role", how.role},
                                {"protocol", how.protocol},
                                {"arguments", how.arguments},
                                {"credit", how.credit},
                                {"full_points", how.full_points},
                                {"full_percent", how.full_percent},
                                {"relays", how.relays}};
  // JSON in ASCII, as a string of JSON, is also a string of Python.
  const std::string text = settings.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  return {replace_all(read_runtime_file({}, "adapters/polygon_adapter.py"), R"(json.loads("{}"))",
                      "json.loads(" + nlohmann::json(text).dump() + ')'),
          ".py", "python.3"};
}

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char byte : text) {
    const bool is_plain = byte >= ' ' && byte != '"' && byte != '\\' && byte != '?';
    literal +=
        is_plain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return literal + '"';
}

/// Throws an InputError that says why it cannot.
PolygonProgram adapt(const Export& job, const ProgramSource& source, const Adaptation& how) {
  const language::Language& language = language::language_of(source, job.context.languages);
  if (language.is("python")) {
    const Sources sources = job.sources_of(source);
    return adapt_python(sources.files, sources.main_file, how);
  }
  if (!language.is("c") && !language.is("cpp"))
    throw InputError("only one in C, C++ or Python 3 can be adapted to testlib's protocol");
  PolygonProgram program = as_polygon_program(job, source);
  std::vector<std::string> rows;
  std::size_t columns = 0;
  for (const auto& [group, words] : how.arguments) {
    std::string row = '{' + c_string(group);
    for (const std::string& word : words) row += ", " + c_string(word);
    rows.push_back(row + '}');
    columns = std::max(columns, words.size() + 2);
  }
  program.text = substitute(read_runtime_file({}, "adapters/polygon_adapter.inc"),
                            {{"@PROGRAM@", program.text},
                             {"@ROLE@", how.role},
                             {"@PROTOCOL@", how.protocol},
                             {"@CREDIT@", how.credit},
                             {"@FULL_POINTS@", fmt::format("{}", how.full_points)},
                             {"@FULL_PERCENT@", fmt::format("{}", how.full_percent)},
                             {"@RELAYS@", how.relays ? "1" : "0"},
                             {"@COLUMNS@", std::to_string(columns)},
                             {"@ARGUMENTS@", join(rows, ", ")}});
  return program;
}

PolygonProgram comparer_program(const std::string& kind, const Comparer& comparer) {
  const auto error = [](std::optional<double> value) { return value.value_or(-1); };
  const std::string settings = fmt::format(
      R"(kSettings{{"{}", "{}", {}, {}, {}, {}}})", kind,
      spacing_names().at(static_cast<std::size_t>(comparer.spacing)), comparer.ignore_case,
      error(comparer.tolerance), error(comparer.absolute), error(comparer.relative));
  return {
      replace_all(read_runtime_file({}, "adapters/polygon_comparer.cpp"), "kSettings{}", settings),
      ".cpp", "cpp.g++17"};
}

/// Polygon pays partial credit alike in all groups, and caps the groups that need them by it.
std::string credit_rule(const Judging& judging) {
  std::set<std::string> rules;
  const auto is_needed = [&](const Group& group) {
    return std::ranges::any_of(judging.groups, [&](const Group& other) {
      return std::ranges::count(other.needs, &group - judging.groups.data()) > 0;
    });
  };
  if (judging.pass_fail) return judging.partial_credit == PartialCredit::kPasses ? "any" : "whole";
  for (const Group& group : judging.groups) {
    if (group.points > 0) rules.insert(group.rule == ScoreRule::kAll ? "whole" : "partial");
    if (!is_needed(group)) continue;
    rules.insert(
        std::array{"whole", "any", "partial"}.at(static_cast<std::size_t>(judging.partial_credit)));
  }
  if (rules.size() > 1) {
    refuse_polygon(
        "partial credit that groups treat in different ways: there it always pays, as with "
        "\"score: sum\" or \"min\" and \"partial_credit: caps\"");
  }
  return rules.empty() ? "partial" : *rules.begin();
}

/// What each test is worth to a checker that scores in the test's points.
double shared_worth(const Export& job) {
  std::set<double> worths;
  for (const auto& test : evaluate::list_tests(job.problem.judging, job.prepared.tests))
    worths.insert(test.data->points);
  if (worths.size() > 1) worths.erase(0);
  if (worths.size() > 1)
    refuse_polygon("a checker that scores in the points of tests that differ in them");
  return *worths.begin();
}

class CheckerWriter {
 public:
  explicit CheckerWriter(PolygonExport& out) : out_(out) {}

  bool write() {
    const Checker* interactor = judging_.interactor();
    const bool relays = interactor != nullptr && !judging_.checker && !fits(*interactor);
    if (judging_.checker) {
      add("checker", *judging_.checker, false);
    } else {
      const Comparer comparer =
          interactor != nullptr
              ? Comparer()
              : judging_.groups[0].tests[0].settings.comparer.value_or(judging_.comparer);
      // What a testlib interactor writes must be the answer, so it cannot write points there.
      const std::string kind = interactor == nullptr
                                   ? comparer_names().at(static_cast<std::size_t>(comparer.kind))
                               : interactor->protocol == Protocol::kTestlib ? "interactor"
                                                                            : "points";
      add_program("checker", comparer_program(kind, comparer));
    }
    if (interactor != nullptr)
      add("interactor", *interactor, relays && interactor->protocol != Protocol::kTestlib);
    if (scales_.size() > 1)
      refuse_polygon("a checker and an interactor that give points on different scales");
    return scales_.contains(true);
  }

 private:
  /// Whether Polygon means the same by its arguments, exit codes and points.
  [[nodiscard]] bool fits(const Checker& checker) const {
    if (job_.problem.origin.format == "polygon") return true;
    if (checker.protocol != Protocol::kTestlib || !checker.arguments.empty() ||
        !judging_.groups[0].tests[0].settings.checker_arguments.empty())
      return false;
    if (!job_.may_give_partial_credit(checker)) return true;
    return credit_rule(judging_) == "partial" &&
           (checker.points == 100 || checker.scores_in_test_points);
  }

  [[nodiscard]] Adaptation adaptation_of(const std::string& role, const Checker& checker) const {
    if (checker.protocol == Protocol::kDmojTestlib || checker.scores_failed_runs)
      throw InputError("DMOJ scores by rules that testlib does not have");
    Adaptation how{role, checker.protocol == Protocol::kDmoj
                             ? "exit-code"
                             : protocol_names().at(static_cast<std::size_t>(checker.protocol))};
    std::vector<std::string>& words = how.arguments[""];
    if (!checker.names_its_files()) {
      words = {"{input}", "{output}", "{answer}"};
      if (checker.protocol == Protocol::kIcpc) words = {"{input}", "{answer}", "{feedback}"};
      if (checker.protocol == Protocol::kCms) words = {"{input}", "{answer}", "{output}"};
    }
    std::ranges::copy(checker.arguments, std::back_inserter(words));
    std::ranges::copy(judging_.groups[0].tests[0].settings.checker_arguments,
                      std::back_inserter(words));
    return how;
  }

  void add(const char* role, const Checker& checker, bool relays) {
    const bool is_as_it_is = fits(checker);
    const bool scores = job_.may_give_partial_credit(checker);
    if (scores) scales_.insert(!is_as_it_is || !checker.scores_in_test_points);
    const std::string credit = scores && !is_as_it_is ? credit_rule(judging_) : "never";
    const bool uses_worth = checker.protocol == Protocol::kIcpc
                                ? !checker.points && job_.mentions(checker.source, {"score.txt"})
                                : checker.scores_in_test_points;
    const double full = uses_worth && scores && !is_as_it_is && credit != "any"
                            ? shared_worth(job_)
                            : checker.points.value_or(1);
    try {
      if (is_as_it_is) return add_program(role, as_polygon_program(job_, checker.source));
      Adaptation how = adaptation_of(role, checker);
      how.credit = credit;
      how.full_points = full;
      how.full_percent = checker.points.value_or(100);
      how.relays = relays;
      add_program(role, adapt(job_, checker.source, how));
    } catch (const InputError& error) {
      refuse_polygon(fmt::format("the {} {}: {}", role, checker.source.path.filename().string(),
                                 error.what()));
    }
  }

  void add_program(const std::string& role, const PolygonProgram& program) {
    pugi::xml_node node = out_.root.child("assets").append_child(role.c_str());
    const bool is_checker = role == "checker";
    if (is_checker) node.append_attribute("type") = "testlib";
    out_.add_source(node, program, "files", is_checker ? "check" : role);
    if (!is_checker) return;
    job_.draft.write("check" + program.extension, program.text);
    add_element(node, "copy", {{"path", "check" + program.extension}});
  }

  PolygonExport& out_;
  Export& job_ = out_.job;
  const Judging& judging_ = job_.problem.judging;
  std::set<bool> scales_;  // whether each program that gives points gives per cent
};

/// Throws an InputError if the tests of a group differ in them.
ArgumentsByGroup arguments_of(const Judging& judging, const Validator& validator) {
  ArgumentsByGroup arguments;
  for (const Group& group : judging.groups) {
    for (const Test& test : group.tests) {
      const auto& given = test.settings.validator_arguments;
      auto found = given.find(validator.name);
      if (found == given.end()) found = given.find(TestSettings::kEveryValidator);
      const auto words = found == given.end() ? std::vector<std::string>() : found->second;
      if (arguments.emplace(group.name, words).first->second != words)
        throw InputError("the tests of " + group.name + " give it different arguments");
    }
  }
  arguments[""] = arguments.at(judging.groups.back().name);
  return arguments;
}

PolygonProgram validator_program(const Export& job, const Validator& validator) {
  const ArgumentsByGroup arguments = arguments_of(job.problem.judging, validator);
  const language::Language& language =
      language::language_of(validator.source, job.context.languages);
  const bool is_adaptable = language.is("c") || language.is("cpp") || language.is("python");
  const bool takes_arguments =
      std::ranges::any_of(arguments, [](const auto& group) { return !group.second.empty(); });
  // Polygon passes --testset and --group, which only testlib is sure to put up with.
  const bool fits =
      job.problem.origin.format == "polygon"
          ? !is_adaptable || std::ranges::all_of(arguments,
                                                 [](const auto& group) {
                                                   return group.first.empty() ||
                                                          group.second.size() < 4 ||
                                                          group.second[3] == group.first;
                                                 })
          : validator.accepts_with_zero && !takes_arguments &&
                (!is_adaptable || job.mentions(validator.source, {"registerValidation"}));
  if (fits) return as_polygon_program(job, validator.source);
  return adapt(job, validator.source,
               {"validator", validator.accepts_with_zero ? "testlib" : "icpc", arguments});
}

PolygonProgram description_program(const Problem& problem) {
  Adaptation how{"validator", "icpc", {{"", {}}}};
  for (const Group& group : problem.judging.groups)
    how.arguments[group.name] = description_flags(problem, group.description);
  const std::string script = "described_validator.py";
  return adapt_python({{script, read_runtime_file({}, "adapters/" + script)},
                       {"descriptions.json", descriptions_json(problem)}},
                      script, how);
}

}  // namespace

bool write_polygon_checkers(PolygonExport& out) {
  return CheckerWriter(out).write();
}

void write_polygon_validators(PolygonExport& out) {
  const Problem& problem = out.job.problem;
  pugi::xml_node validators = out.root.child("assets").append_child("validators");
  for (const Validator& validator : out.job.common_validators()) {
    try {
      const PolygonProgram program = validator_program(out.job, validator);
      out.add_source(validators.append_child("validator"), program, "files", validator.name);
    } catch (const InputError& error) {
      out.job.warn(fmt::format("the validator {} is left out: {}", validator.name, error.what()));
    }
  }
  if (problem.authoring.description)
    out.add_source(validators.append_child("validator"), description_program(problem), "files",
                   "description");
  if (!validators.first_child())
    out.job.warn("the package has no validator, which Polygon asks for");
}

}  // namespace judge::formats
