#include "formats/lock_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/package.hpp"

namespace judge::formats {
namespace {

constexpr int kLockVersion = 1;

}  // namespace

fs::path lock_path(const Problem& problem) {
  const Origin& origin = problem.origin;
  if (problem.authoring.published_hashes) return origin.folder / "hash.json";
  const fs::path own = origin.file.native() + ".lock";
  const bool has_own = !origin.file.empty() && (is_there(own) || shares_its_folder(origin.file));
  return has_own ? own : origin.folder / "judge.lock";
}

fs::path recorded_lock_path(const Problem& problem) {
  const fs::path own = lock_path(problem);
  const fs::path shared = problem.origin.folder / "judge.lock";
  return !is_there(own) && is_there(shared) && !is_there(problem.origin.folder / "judge.yaml")
             ? shared
             : own;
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

void warn_of_stale_lock(Problem& problem, const evaluate::PreparedProblem& prepared) {
  warn_on_error(problem, [&] {
    const fs::path file = recorded_lock_path(problem);
    const std::optional<Lock>& published = problem.authoring.published_hashes;
    const std::optional<Lock> recorded = published ? published : read_lock(file);
    if (!recorded) return;
    const auto changes = compare_locks(*recorded, evaluate::lock_of(prepared));
    if (changes.empty()) return;
    problem.warnings.push_back(
        fmt::format("the data differs from {} in {} ({}: {}){}", file.string(),
                    count_of(changes.size(), "test"), changes[0].test, changes[0].change,
                    published ? "" : "; if that is meant, run \"judge generate\""));
  });
}

Generation generate_tests(const Problem& problem, bool is_check,
                          const std::optional<std::string>& out, const FileWriter& writer,
                          evaluate::Context& context) {
  const fs::path lock_file = is_check ? recorded_lock_path(problem) : lock_path(problem);
  const std::optional<Lock>& published = problem.authoring.published_hashes;
  const std::optional<Lock> recorded = published ? published : read_lock(lock_file);
  const evaluate::PreparedProblem prepared =
      evaluate::prepare(problem, context, /*is_afresh=*/is_check);

  // A package's own hashes are not ours to change, so they can only be checked.
  Generation result{.problem = problem.name,
                    .out = out,
                    .lock = evaluate::lock_of(prepared),
                    .had_lock = recorded.has_value(),
                    .only_compared = is_check || published};
  result.changes = compare_locks(recorded.value_or(Lock()), result.lock);
  if (out)
    writer.update_folder(*out, "tests", evaluate::files_of(prepared), FileWriter::Stale::kRemove);
  if (problem.origin.archive.empty()) {
    result.lock_file = lock_file;
    if (!result.only_compared && !result.changes.empty())
      replace_file(lock_file, format_lock(result.lock));
  } else if (result.only_compared) {
    result.lock_file = problem.origin.archive / lock_file.filename();
  }
  return result;
}

}  // namespace judge::formats
