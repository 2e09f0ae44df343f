#include "formats/polygon/export.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/export.hpp"

namespace judge::formats {
namespace {

void add_value(pugi::xml_node parent, const char* name, const std::string& value) {
  parent.append_child(name).text() = value.c_str();
}

/// Where a file of Inclusion::language is to be used, as Polygon's `for-types`.
std::string types_for(const std::string& language) {
  static const std::map<std::string, std::string> kTypes{{Inclusion::kByExtension, "*"},
                                                         {Inclusion::kDefault, "*"},
                                                         {"cpp", "cpp.*"},
                                                         {"c", "c.*"},
                                                         {"python", "python.*"},
                                                         {"java", "java*"},
                                                         {"kotlin", "kotlin*"},
                                                         {"pascal", "pas.*"},
                                                         {"csharp", "csharp.*"},
                                                         {"rust", "rust*"},
                                                         {"go", "go*"},
                                                         {"javascript", "js.*"}};
  const auto found = kTypes.find(language == "python2" ? "python" : language);
  if (found == kTypes.end())
    refuse_polygon("files that are included with solutions in " + language);
  return found->second;
}

void write_graders(PolygonExport& out) {
  std::map<std::string, std::pair<std::string, pugi::xml_node>> written;
  for (const Inclusion& inclusion : out.job.problem.judging.included) {
    const std::string types = types_for(inclusion.language);
    for (const auto& [name, text] : inclusion.files) {
      const auto [entry, is_new] = written.try_emplace(name, text, pugi::xml_node());
      if (name.find('/') != std::string::npos || entry->second.first != text)
        refuse_polygon(
            fmt::format("the included file {}, since all lie in one folder", quote(name)));
      pugi::xml_node& file = entry->second.second;
      if (!is_new) {
        const std::string before = file.attribute("for-types").value();
        file.attribute("for-types") =
            (before == "*" || types == "*" ? "*" : fmt::format("{};{}", before, types)).c_str();
        continue;
      }
      out.job.draft.write("files/" + name, out.job.with_macros(name, text));
      out.resources.insert(name);
      file = add_element(out.root.child("files").child("resources"), "file",
                         {{"for-types", types}, {"path", "files/" + name}});
      const pugi::xml_node stages = file.append_child("stages");
      add_element(stages, "stage", {{"name", "compile"}});
      if (inclusion.language == Inclusion::kDefault)
        add_element(stages, "stage", {{"name", "run"}});
      add_element(file.append_child("assets"), "asset", {{"name", "solution"}});
    }
  }
}

void write_groups(const Judging& judging, pugi::xml_node testset) {
  const pugi::xml_node groups = testset.append_child("groups");
  for (const Group& group : judging.groups) {
    const bool adds_up = judging.pass_fail || group.rule == ScoreRule::kSum;
    pugi::xml_node node =
        add_element(groups, "group",
                    {{"feedback-policy", group.sample ? "complete" : "icpc"},
                     {"name", group.name},
                     {"points-policy", adds_up ? "each-test" : "complete-group"}});
    if (!adds_up) node.append_attribute("points") = fmt::format("{}", group.points).c_str();
    if (judging.pass_fail || group.needs.empty()) continue;
    const pugi::xml_node needs = node.append_child("dependencies");
    for (const std::size_t need : group.needs)
      add_element(needs, "dependency", {{"group", judging.groups[need].name}});
  }
}

void write_testset(const PolygonExport& out, pugi::xml_node testset) {
  const Judging& judging = out.job.problem.judging;
  const auto all = evaluate::list_tests(judging, out.job.prepared.tests);
  add_value(
      testset, "time-limit",
      std::to_string(std::chrono::ceil<std::chrono::milliseconds>(judging.limits.time).count()));
  add_value(testset, "memory-limit", std::to_string(judging.limits.memory));
  add_value(testset, "test-count", std::to_string(all.size()));
  add_value(testset, "input-path-pattern", "tests/%02d");
  add_value(testset, "answer-path-pattern", "tests/%02d.a");
  const pugi::xml_node tests = testset.append_child("tests");
  std::size_t number = 0;
  for (const auto& [group, test, data] : all) {
    const std::string name = fmt::format("tests/{:02}", ++number);
    out.job.draft.copy(name, data->input.path());
    out.job.draft.copy(name + ".a", data->answer.path());
    pugi::xml_node node =
        add_element(tests, "test", {{"description", test->name}, {"method", "manual"}});
    if (out.names_groups) node.append_attribute("group") = group->name.c_str();
    if (group->sample) node.append_attribute("sample") = "true";
    if (judging.pass_fail) continue;
    // A complete group is worth the sum of its tests, so one of them carries all.
    const bool earns = group->rule == ScoreRule::kSum || test == &group->tests.back();
    node.append_attribute("points") = fmt::format("{}", earns ? data->points : 0).c_str();
  }
  if (out.names_groups) write_groups(judging, testset);
}

/// Polygon tells a validator only the group of a test.
bool needs_groups(const Problem& problem) {
  const Judging& judging = problem.judging;
  const TestSettings& first = judging.groups[0].tests[0].settings;
  return !judging.pass_fail || any_test(judging, [&](const Test& test) {
    return test.settings.validator_arguments != first.validator_arguments;
  }) || std::ranges::any_of(judging.groups, [&](const Group& group) {
    return group.description != problem.authoring.description;
  });
}

void warn_of_what_is_left_out(Export& job) {
  const Limits& limits = job.problem.judging.limits;
  job.warn_of_languages();
  if (limits.time < std::chrono::milliseconds(250) || limits.time > std::chrono::seconds(15) ||
      limits.memory < 4 * kMiB || limits.memory > kGiB)
    job.warn("Polygon's site takes limits from 250 ms to 15 s, and from 4 MiB to 1 GiB");
  if (limits.wall || limits.stack || limits.code)
    job.warn("the format has no limits on wall time, the stack or code, so they are left out");
  if (!job.problem.judging.environment.empty())
    job.warn("the format cannot set " + join(job.problem.judging.environment, ", "));
  if (!job.problem.authoring.validation_samples.empty())
    job.warn("the listed valid and invalid inputs and outputs are left out");
}

}  // namespace

void refuse_polygon(const std::string& feature) {
  throw InputError(
      fmt::format("Polygon has no form for {}; export it --to icpc or --to judge", feature));
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           const std::vector<std::pair<const char*, std::string>>& attributes) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = printable(value).c_str();
  return node;
}

std::string to_xml(const pugi::xml_document& document) {
  std::ostringstream text;
  text << "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n";
  document.save(text, "    ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

fs::path PolygonExport::add_source(pugi::xml_node owner, const PolygonProgram& program,
                                   const fs::path& folder, const std::string& stem) {
  if (!program.testlib.empty() && resources.insert("testlib.h").second) {
    job.draft.write("files/testlib.h", program.testlib);
    add_element(root.child("files").child("resources"), "file",
                {{"path", "files/testlib.h"}, {"type", "h.g++"}});
  }
  fs::path path = job.draft.free_name(folder, stem + program.extension);
  job.draft.write(path, program.text);
  add_element(owner, "source", {{"path", path}, {"type", program.type}});
  if (folder == "files") {
    add_element(root.child("files").child("executables").append_child("executable"), "source",
                {{"path", path}, {"type", program.type}});
  }
  return path;
}

void require_polygon_exportable(const Problem& problem, const std::string& /*version*/) {
  const Judging& judging = problem.judging;
  if (judging.function()) refuse_polygon("function problems");
  if (judging.passes > 1) refuse_polygon("several passes");
  if (judging.grading) refuse_polygon("a grading tree");
  if (judging.is_minimised) refuse_polygon("a score that is to be low");
  if (!allows_languages_of_graders(judging)) refuse_polygon("a list of languages");
  if (const std::string feature = feature_of_ours_alone(judging); !feature.empty())
    refuse_polygon(feature);
  const TestSettings& first = judging.groups[0].tests[0].settings;
  const Comparer comparer = first.comparer.value_or(judging.comparer);
  if (!judging.output_validator() && comparer.allows_labels())
    refuse_polygon("the checkers \"contains\" and \"pattern\"");
  for (const Group& group : judging.groups) {
    for (const Test& test : group.tests) {
      const TestSettings& own = test.settings;
      if (!own.arguments.empty() || !own.files.empty())
        refuse_polygon("tests with arguments or files, such as " + test.name);
      if (own.comparer.value_or(judging.comparer) != comparer ||
          (own.checker_arguments != first.checker_arguments && problem.origin.format != "polygon"))
        refuse_polygon("tests that are checked in different ways, such as " + test.name);
    }
  }
}

void export_polygon(Export& job, const std::string& /*version*/) {
  const Problem& problem = job.problem;
  pugi::xml_document document;
  PolygonExport out{
      job, add_element(document, "problem", {{"revision", "1"}, {"short-name", job.entry.id}}),
      needs_groups(problem)};
  for (const char* name : {"names", "statements"}) out.root.append_child(name);
  pugi::xml_node judging =
      add_element(out.root, "judging",
                  {{"input-file", problem.judging.named_files().input_file},
                   {"output-file", problem.judging.named_files().output_file}});
  pugi::xml_node files = out.root.append_child("files");
  for (const char* name : {"resources", "executables"}) files.append_child(name);
  out.root.append_child("assets");
  write_graders(out);
  if (write_polygon_checkers(out))
    judging.append_attribute("treat-points-from-checker-as-percent") = "true";
  write_polygon_validators(out);
  write_testset(out, add_element(judging, "testset", {{"name", "tests"}}));
  write_polygon_statements(out);
  write_polygon_solutions(out);
  const pugi::xml_node properties = out.root.append_child("properties");
  for (const auto& [name, value] : {std::pair("author", problem.credits.author),
                                    {"source", problem.credits.source},
                                    {"license", problem.credits.license}}) {
    if (!value.empty()) add_element(properties, "property", {{"name", name}, {"value", value}});
  }
  warn_of_what_is_left_out(job);
  job.draft.write("problem.xml", to_xml(document));
}

}  // namespace judge::formats
