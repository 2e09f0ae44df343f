#include "formats/lock_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

constexpr int kLockVersion = 1;

}  // namespace

fs::path lock_path(const Problem& problem) {
  return problem.origin.folder / (problem.authoring.published_hashes ? "hash.json" : "judge.lock");
}

std::optional<Lock> read_lock(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return std::nullopt;
  try {
    const auto document = nlohmann::json::parse(read_text_file(file, 64 * kMiB));
    if (const int version = document.at("version"); version != kLockVersion) {
      throw InputError(
          fmt::format("{} has format version {}, and this release reads {}; use a "
                      "newer judge",
                      file.string(), version, kLockVersion));
    }
    Lock lock;
    for (const auto& test : document.at("tests")) {
      lock.push_back({test.at("name"), test.at("input"), test.at("answer")});
    }
    return lock;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError(fmt::format("{} is damaged ({}); delete it and run \"judge generate\"",
                                 file.string(),
                                 abbreviate(reason.substr(reason.find(' ') + 1), 120)));
  }
}

std::string format_lock(const Lock& lock) {
  std::vector<std::string> lines;
  lines.reserve(lock.size());
  for (const LockedTest& test : lock) {
    lines.push_back(fmt::format(R"(    {{"name": {}, "input": "{}", "answer": "{}"}})",
                                nlohmann::json(test.name).dump(), test.input, test.answer));
  }
  return fmt::format("{{\n  \"version\": {},\n  \"tests\": [\n{}\n  ]\n}}\n", kLockVersion,
                     join(lines, ",\n"));
}

}  // namespace judge::formats
