#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "load/glob.hpp"
#include "load/judge_yaml.hpp"

namespace judge {
namespace {

Arbiter read_arbiter(const Yaml& node, std::string_view what, const fs::path& folder) {
  if (!node.is_map()) node.fail("write it like {program: interact.cpp, protocol: icpc}");
  node.allow_keys(what, {"program", "protocol", "arguments", "points", "time"});
  Arbiter arbiter{read_program(node.at("program"), folder)};
  // With the wrong protocol a rejection can look like an acceptance, so it is never guessed.
  const auto protocol = node.find("protocol");
  if (!protocol)
    node.fail(R"(say how the program reports: add "protocol: testlib" or "protocol: icpc")");
  arbiter.protocol = static_cast<Protocol>(protocol->choice("protocol", {"testlib", "icpc"}));
  if (const auto words = node.find("arguments")) {
    arbiter.arguments = words->is_list() ? words->texts() : words->parse(split_command);
  }
  if (const auto points = node.find("points")) arbiter.points = points->number(1e-9, 1e18);
  if (const auto time = node.find("time")) arbiter.time = time->duration();
  return arbiter;
}

void read_io(const Yaml& node, Problem& problem) {
  node.allow_keys("io", {"input", "output"});
  if (const auto input = node.find("input")) problem.input_file = read_name(*input);
  if (const auto output = node.find("output")) problem.output_file = read_name(*output);
}

std::vector<fs::path> read_included(const Yaml& list, const fs::path& folder) {
  std::vector<fs::path> files;
  for (const Yaml& pattern : list.items()) {
    const std::size_t before = files.size();
    for (const fs::path& path : glob(folder, pattern.text())) {
      if (fs::is_regular_file(path)) files.push_back(path);
    }
    if (files.size() == before) {
      pattern.fail(quote(pattern.text()) + " matches no file; name files, such as include/*");
    }
  }
  return files;
}

void reject_together(const Yaml& root, const char* first, const char* second) {
  if (const auto node = root.find(second); node && root.find(first)) {
    node->fail(fmt::format("{} does not go with {}; remove one", quote(second), quote(first)));
  }
}

}  // namespace

bool names_a_program(const Yaml& checker) {
  return checker.is_map() && checker.find("program");
}

void read_kind(const Yaml& root, Problem& problem) {
  reject_together(root, "function", "interactor");
  reject_together(root, "function", "io");
  reject_together(root, "function", "passes");
  reject_together(root, "interactor", "io");
  const auto checker = root.find("checker");
  if (checker && names_a_program(*checker))
    problem.checker = read_arbiter(*checker, "checker", problem.folder);
  if (const auto node = root.find("interactor")) {
    const Arbiter& interactor =
        problem.interactor.emplace(read_arbiter(*node, "interactor", problem.folder));
    if (checker && (!problem.checker || interactor.protocol == Protocol::kIcpc)) {
      checker->fail(
          "only a testlib interactor has an output to check, and only with a program; remove the "
          "checker");
    }
  }
  if (const auto node = root.find("passes")) {
    problem.passes = static_cast<unsigned>(node->integer(1, 100));
    const auto& arbiter = problem.interactor ? problem.interactor : problem.checker;
    if (problem.passes > 1 && (!arbiter || arbiter->protocol != Protocol::kIcpc)) {
      node->fail("several passes need a checker or interactor with the icpc protocol; add one");
    }
  }
  if (const auto node = root.find("io")) read_io(*node, problem);
  if (const auto node = root.find("include"))
    problem.included = read_included(*node, problem.folder);
}

}  // namespace judge
