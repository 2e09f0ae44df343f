#include "server/api/publish.hpp"

#include <fmt/core.h>

#include "base/archive.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "formats/package.hpp"
#include "grade/time_limit.hpp"
#include "language/collect.hpp"
#include "server/api/problem_view.hpp"
#include "server/queue/problem_document.hpp"
#include "typeset/tools.hpp"

namespace judge::server {
namespace {

/// Stored sources are UTF-8, so that they mean the same on every worker. Preparing decodes the
/// programs, but not the included files.
void decode_included_files(Problem& problem, const language::Languages& languages) {
  for (Inclusion& inclusion : problem.judging.included) {
    for (auto& [name, bytes] : inclusion.files) {
      const language::Language* language = language::language_of_included(name, languages);
      if (language == nullptr || is_utf8(bytes)) continue;
      Decoded decoded = language::decode_source(bytes, *language);
      if (!decoded.fault.empty()) problem.warnings.push_back(name + ':' + decoded.fault);
      bytes = std::move(decoded.text);
    }
  }
}

/// Empty for a file that cannot be a problem.
std::string id_for(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (is_folder(path)) return path.filename();
  if (extension != ".yaml" && extension != ".yml" && !is_archive_name(path)) return "";
  return extension == ".gz" ? path.stem().stem() : path.stem();
}

}  // namespace

std::vector<std::string> publish_problem(const fs::path& path, ListedProblem listed,
                                         evaluate::Context& context, ProblemRepository& problems) {
  Problem problem = formats::load_problem(
      path, listed.is_uploaded ? formats::Reach::kOwnFiles : formats::Reach::kRepository);
  decode_included_files(problem, context.languages);
  const evaluate::PreparedProblem prepared = grade::prepare_with_time_limit(problem, context);
  formats::warn_of_stale_lock(problem, prepared);
  typeset::Tools tools(context.executor, context.store.scratch());
  const statement::Statement statement =
      statement::read_statement(problem.origin.statements, *problem.origin.files,
                                {fmt::format("/v1/problems/{}/files/", percent_encode(listed.id)),
                                 typeset::viewer_of_pdfs(tools, problem.warnings)});
  if (!statement.warning.empty()) problem.warnings.push_back(statement.warning);
  problem.warnings.insert(problem.warnings.end(), statement.faults.begin(), statement.faults.end());
  BlobStore& blobs = problems.blobs();
  for (const fs::path& file : statement.files)
    listed.public_files[file.filename()] = blobs.put(open_user_file(file)).hash;
  listed.revision = store_problem(prepared, [&](const Fd& file) { return blobs.put(file); });
  describe_problem(listed, problem, prepared, statement, context);
  problems.put(std::move(listed));
  return problem.warnings;
}

void publish_folder(const fs::path& folder, evaluate::Context& context, ProblemRepository& problems,
                    const Log& log) {
  const bool is_one = !is_folder(folder) || formats::holds_package(folder);
  for (const fs::path& path :
       is_one ? std::vector{fs::canonical(folder)} : formats::list_folder(folder)) {
    const std::string id = printable(id_for(path));
    if (id.empty()) continue;
    try {
      if (const auto other = problems.find(id)) {
        throw InputError(fmt::format("{} problem has the id {}; rename or remove one",
                                     other->is_uploaded ? "an uploaded" : "another", quote(id)));
      }
      for (const std::string& warning : publish_problem(path, {.id = id}, context, problems))
        log(fmt::format("warning: {}: {}", id, warning));
      log(fmt::format("serving the problem {}", id));
    } catch (const std::runtime_error& error) {
      log(fmt::format("warning: {} is not served: {}", path.string(), error.what()));
    }
  }
}

}  // namespace judge::server
