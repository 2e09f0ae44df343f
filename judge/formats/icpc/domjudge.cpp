// DOMjudge takes the ICPC's legacy version, but reads parts of it in a way of its own.

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/folder_tree.hpp"
#include "base/text.hpp"
#include "formats/icpc/export.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

std::string shell_word(const std::string& word) {
  return '\'' + replace_all(word, "'", "'\\''") + '\'';
}

[[noreturn]] void refuse_domjudge(const std::string& feature) {
  throw InputError(
      fmt::format("DOMjudge has no form for {}; export it --to icpc or --to judge", feature));
}

void require_domjudge_exportable(const Problem& problem, const std::string& /*version*/) {
  const Judging& judging = problem.judging;
  if (judging.function()) refuse_domjudge("function problems, whose drivers it would not include");
  if (!judging.included.empty()) refuse_domjudge("files that are included with each solution");
  if (judging.grading) refuse_domjudge("a grading tree");
  if (judging.is_minimised) refuse_domjudge("a score that is to be low");
  if (!judging.languages.empty()) refuse_domjudge("a problem's own list of languages");
  if (any_test(judging, [](const Test& test) {
        return !test.settings.arguments.empty() || !test.settings.files.empty();
      }))
    refuse_domjudge("tests with arguments or files");
  Problem in_one_pass = problem;
  in_one_pass.judging.passes = 1;
  require_icpc_exportable(in_one_pass, "legacy");
}

}  // namespace

void prepare_for_domjudge(IcpcExport& job) {
  const Judging& judging = job.problem.judging;
  job.is_domjudge = true;
  job.has_partial_credit =
      (judging.checker && job.may_give_partial_credit(*judging.checker)) ||
      (judging.interactor() && job.may_give_partial_credit(*judging.interactor()));
  job.shared_flags = flags_of_all_tests(job);
  if (judging.interactor() && !job.shared_flags)
    refuse_domjudge("an interactor that gives points, or whose arguments differ by test");
}

void flatten_for_domjudge(const IcpcExport& job, const fs::path& folder) {
  const fs::path top = job.draft.location() / folder;
  const std::map<std::string, fs::path> files = files_below(top);
  // It gives an interactor no flags, so the script does.
  std::string flags;
  if (job.problem.judging.interactor()) {
    for (const std::string& flag : job.shared_flags.value()) flags += ' ' + shell_word(flag);
  }
  if (flags.empty() && std::ranges::none_of(files, [](const auto& file) {
        return file.first.find('/') != std::string::npos;
      }))
    return;
  const std::string preamble = "#!/bin/sh\nset -e\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n";
  std::string build = preamble + "cd \"$here\"\n";
  std::map<std::string, std::string> flat;
  for (const auto& [name, path] : files) {
    const std::string own =
        fmt::format("{:02}-{}.txt", flat.size() + 1, plain_name(path.filename().string()));
    const fs::path place = fs::path("tree") / name;
    flat[own] = read_user_file(path, 16 * kMiB);
    build += fmt::format("mkdir -p {} && cp {} {}\n", shell_word(place.parent_path()), own,
                         shell_word(place));
  }
  remove_tree(top);
  for (const auto& [name, text] : flat) job.draft.write(folder / name, text);
  job.draft.write(folder / "build",
                  build + "chmod -R a+rx tree\ncd tree\nif [ -e build ]; then ./build; fi\n", true);
  job.draft.write(folder / "run",
                  fmt::format("{}exec \"$here/tree/run\" \"$@\"{}\n", preamble, flags), true);
}

void write_domjudge_files(IcpcExport& job) {
  const Judging& judging = job.problem.judging;
  const double limit = std::chrono::duration<double>(judging.limits.time).count();
  job.draft.write(".timelimit", fmt::format("{}\n", limit));
  std::string settings = fmt::format("timelimit = {}\n", limit);
  for (const auto& [key, value] :
       {std::pair("short-name", job.entry.label), {"color", job.entry.colour}}) {
    if (!value.empty())
      settings += fmt::format("{} = '{}'\n", key, replace_all(on_one_line(value), "'", ""));
  }
  job.draft.write("domjudge-problem.ini", settings);
  if (const auto printed = job.printer.statement())
    job.draft.write("problem" + printed->extension, printed->content);
  if (!judging.pass_fail) {
    job.warn("DOMjudge gives points from version 10 on; older ones judge this as pass or fail");
  } else if (!job.shared_flags) {
    job.warn("the tests differ in their checker's flags, which DOMjudge reads from version 10 on");
  }
}

Format domjudge_format() {
  return {
      .name = "domjudge",
      .require_exportable = require_domjudge_exportable,
      .write = [](Export& job, const std::string& /*version*/) { export_icpc(job, "domjudge"); }};
}

}  // namespace judge::formats
