#include "formats/generate.hpp"

#include "evaluate/prepare.hpp"
#include "formats/lock_file.hpp"

namespace judge::formats {

Generation generate_tests(const Problem& problem, const GenerateOptions& options,
                          const FileWriter& writer, evaluate::Context& context) {
  const fs::path lock_file = lock_path(problem);
  const std::optional<Lock>& published = problem.authoring.published_hashes;
  const std::optional<Lock> recorded = published ? published : read_lock(lock_file);
  const evaluate::PreparedProblem prepared =
      evaluate::prepare(problem, context, /*is_afresh=*/options.is_check);

  // A package's own hashes are not ours to change, so they can only be checked.
  Generation result{.problem = problem.name,
                    .out = options.out,
                    .lock = evaluate::lock_of(prepared),
                    .had_lock = recorded.has_value(),
                    .only_compared = options.is_check || published};
  result.changes = compare_locks(recorded.value_or(Lock()), result.lock);
  if (options.out)
    writer.update_folder(*options.out, "tests", evaluate::files_of(prepared),
                         FileWriter::Stale::kRemove);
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
