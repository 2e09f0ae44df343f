#include "server/api/publish.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/escape.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/lock_file.hpp"
#include "grade/time_limit.hpp"
#include "language/collect.hpp"
#include "server/api/problem_view.hpp"
#include "server/api/problem_watcher.hpp"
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
  if (!listed.is_uploaded) listed.sources = sources_to_watch(path, problem);
  problems.put(std::move(listed));
  return problem.warnings;
}

}  // namespace judge::server
