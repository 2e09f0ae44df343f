#pragma once

#include <string>
#include <vector>

#include "classroom/assignment.hpp"
#include "evaluate/context.hpp"
#include "formats/draft.hpp"
#include "formats/export.hpp"

namespace judge::handover {

struct Target {
  const formats::Format& format;
  std::string version;  // of the ICPC's format
};

struct ExportedProblem {
  formats::ContestEntry entry;
  std::string name;
  fs::path folder;  // in the draft; empty for a problem on its own
  std::size_t tests = 0;
  std::vector<std::string> warnings;
};

struct Exported {
  std::vector<ExportedProblem> problems;
  std::vector<std::string> warnings;  // about the set
};

/// Throws one InputError that names each problem which the format has no form for.
void require_exportable(const classroom::Assignment& assignment, const Target& target);

/// Writes a problem on its own as one package, and a set as a package for each problem with the
/// files that list them.
[[nodiscard]] Exported export_assignment(const classroom::Assignment& assignment,
                                         const Target& target, const formats::Draft& draft,
                                         evaluate::Context& context);

/// contest.yaml and problems.yaml, contest.xml, or assignment.yaml.
void write_set_files(const classroom::Assignment& assignment, const Target& target,
                     const formats::Draft& draft, Exported& exported);

/// In lower-case letters and digits, which every judge takes. Empty if the name has none.
[[nodiscard]] std::string short_name_of(const std::string& name);

}  // namespace judge::handover
