// Programs as single files, and the solutions with their tags.

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/polygon/export.hpp"
#include "language/sources.hpp"
#include "model/authoring.hpp"

namespace judge::formats {
namespace {

const std::map<std::string, std::string> kPolygonTypes{{"c", "c.gcc"},
                                                       {"cpp", "cpp.gcc13-64-winlibs-g++20"},
                                                       {"cpp17", "cpp.g++17"},
                                                       {"cpp23", "cpp.gcc14-64-msys2-g++23"},
                                                       {"python", "python.3"},
                                                       {"python2", "python.2"},
                                                       {"pypy", "python.pypy3"},
                                                       {"java", "java21"},
                                                       {"kotlin", "kotlin19"},
                                                       {"csharp", "csharp.mono"},
                                                       {"pascal", "pas.fpc"},
                                                       {"rust", "rust"},
                                                       {"go", "go"}};

/// Writes the headers that a C or C++ program brings into its text.
class HeaderInliner {
 public:
  HeaderInliner(const Sources& sources, PolygonProgram& program)
      : sources_(sources), program_(program) {}

  void add(const std::string& name, std::size_t depth = 0) {
    if (depth > 64) throw InputError("its headers include each other more than 64 deep");
    const std::string& text = sources_.files.at(name);
    // A guard, unlike "#pragma once", works in one file and under any condition.
    const std::string guard = fmt::format(
        "JUDGE_HEADER_{}", std::distance(sources_.files.begin(), sources_.files.find(name)));
    const bool is_once = depth > 0 && text.find("#pragma once") != std::string::npos;
    if (is_once) program_.text += fmt::format("#ifndef {0}\n#define {0}\n", guard);
    open_.insert(name);
    for (const std::string& line : split(text, '\n')) {
      const std::string header = header_in(line, name);
      if (fs::path(header).filename() == "testlib.h") {
        program_.testlib = sources_.files.at(header);
        program_.text += "#include \"testlib.h\"\n";
      } else if (header.empty()) {
        if (trim(line) != "#pragma once") program_.text += line + '\n';
      } else if (!open_.contains(header)) {
        add(header, depth + 1);
      }
      if (program_.text.size() > 16 * kMiB)
        throw InputError("with its headers it is larger than 16 MiB");
    }
    open_.erase(name);
    if (is_once) program_.text += "#endif\n";
  }

 private:
  /// Empty unless the line includes one of the program's files.
  [[nodiscard]] std::string header_in(std::string_view line, const fs::path& from) const {
    line = trim(line);
    if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return "";
    const std::size_t start = line.find_first_of("\"<") + 1;
    const std::string_view name = line.substr(start, line.find_first_of("\">", start) - start);
    for (const fs::path& path : {from.parent_path() / name, fs::path(name)}) {
      if (sources_.files.contains(path.lexically_normal())) return path.lexically_normal();
    }
    return "";
  }

  const Sources& sources_;
  PolygonProgram& program_;
  std::set<std::string> open_;
};

/// A tag allows only its own verdict beside AC, so a solution is tagged by all that it gets.
std::string tag_for(const Verdicts& failures) {
  if (failures.empty()) return "accepted";
  if (failures.contains(Verdict::kCE) || failures.contains(Verdict::kJE)) return "do-not-run";
  for (const auto& [tag, verdicts] : std::map<std::string, Verdicts>{
           {"wrong-answer", {Verdict::kWA, Verdict::kPC}},
           {"time-limit-exceeded", {Verdict::kTLE}},
           {"memory-limit-exceeded", {Verdict::kMLE}},
           {"time-limit-exceeded-or-memory-limit-exceeded", {Verdict::kTLE, Verdict::kMLE}}}) {
    if (std::ranges::includes(verdicts, failures)) return tag;
  }
  return "rejected";
}

Verdicts failures_in(const SubmissionReport& report) {
  Verdicts failures{report.verdict};
  for (const GroupReport& group : report.groups) {
    for (const TestReport& test : group.tests) failures.insert(test.verdict);
  }
  failures.erase(Verdict::kAC);
  failures.erase(Verdict::kSkip);
  return failures;
}

/// For one that cannot be run here.
std::string declared_tag(const DeclaredSubmission& declared) {
  for (const Expectation& expectation : declared.expectations) {
    for (Verdicts verdicts : {expectation.verdict, expectation.required, expectation.permitted}) {
      if (!expectation.tests.empty() || verdicts.empty()) continue;
      const bool may_pass = verdicts.erase(Verdict::kAC) > 0;
      return may_pass && !verdicts.empty() ? "do-not-run" : tag_for(verdicts);
    }
  }
  return "do-not-run";
}

}  // namespace

PolygonProgram as_polygon_program(const Export& job, const ProgramSource& source) {
  const language::Language& language = language::language_of(source, job.context.languages);
  const auto type = kPolygonTypes.find(language.id);
  if (type == kPolygonTypes.end())
    throw InputError(fmt::format("Polygon does not have its language ({})", language.name));
  const Sources sources = job.sources_of(source);
  const bool has_headers = language.is("c") || language.is("cpp");
  if (sources.compiled.size() > 1 || (!has_headers && sources.files.size() > 1))
    throw InputError("it has several source files, and Polygon takes one");
  PolygonProgram program{.extension = language.extensions.empty() ? source.path.extension().string()
                                                                  : language.extensions[0],
                         .type = type->second};
  if (language.is("cpp")) program.extension = ".cpp";
  if (sources.files.size() == 1) {
    program.text = sources.files.begin()->second;
  } else {
    HeaderInliner(sources, program).add(sources.compiled.at(0));
  }
  return program;
}

void write_polygon_solutions(PolygonExport& out) {
  Export& job = out.job;
  Problem problem = job.problem;
  declare_reference(problem);
  const pugi::xml_node solutions = out.root.child("assets").append_child("solutions");
  pugi::xml_node main;
  std::map<fs::path, pugi::xml_node> written;
  for (const auto& [declared, report] : job.judge_submissions(problem)) {
    PolygonProgram program;
    try {
      program = as_polygon_program(job, declared->source);
    } catch (const InputError& error) {
      job.warn(fmt::format("{} is left out: {}", declared->name, error.what()));
      continue;
    }
    program.text = job.with_macros("solution" + program.extension, program.text);
    const std::string tag = report ? tag_for(failures_in(*report)) : declared_tag(*declared);
    const pugi::xml_node node = add_element(solutions, "solution", {{"tag", tag}});
    written[out.add_source(node, program, "solutions", declared->source.path.stem())] = node;
    const bool is_reference =
        problem.authoring.reference && problem.authoring.reference->path == declared->source.path;
    if (tag == "accepted" && (!main || is_reference)) main = node;
    if (report) job.warn_if_misdeclared(*declared, *report, "is tagged " + tag);
  }
  if (!main) job.warn("no solution is accepted, and Polygon asks for a main one");
  main.attribute("tag") = "main";
  for (const auto& [path, node] : written) {
    const std::string tag = upper_case(replace_all(node.attribute("tag").value(), "-", "_"));
    job.draft.write(path.string() + ".desc",
                    fmt::format("File name: {}\nTag: {}\n", path.filename().string(), tag));
  }
}

}  // namespace judge::formats
