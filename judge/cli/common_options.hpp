#pragma once

#include <vector>

#include "base/error.hpp"
#include "cli/command.hpp"
#include "evaluate/context.hpp"
#include "grade/limit_overrides.hpp"
#include "report/progress_line.hpp"

namespace judge::cli {

/// Puts --encoding and --allow-path, or their variables, into force for the whole process.
void apply_reading_options(const Arguments& arguments);

/// Sets `target` from the option if it is given, and names the option in an error.
template <typename Value, typename Parse>
void read_option(const Arguments& arguments, const std::string& name, const Parse& parse,
                 Value& target) {
  if (const auto text = arguments.value(name))
    target = with_place("--" + name, [&] { return parse(*text); });
}

/// Throws InputError.
[[nodiscard]] std::string parse_not_empty(const std::string& text);

/// The options of a command that runs programs, after its `own`.
[[nodiscard]] std::vector<Option> with_common_options(std::vector<Option> own);

/// The same for one that runs until it is stopped, and so has no report.
[[nodiscard]] std::vector<Option> with_daemon_options(std::vector<Option> own);

/// --language, --time-limit and --memory-limit, after `own`.
[[nodiscard]] std::vector<Option> with_submission_options(std::vector<Option> own);

/// The last two of those.
[[nodiscard]] std::vector<Option> with_limit_options(std::vector<Option> own);

[[nodiscard]] evaluate::ContextOptions context_options(const Arguments& arguments);
[[nodiscard]] evaluate::ContextOptions context_options(const Arguments& arguments,
                                                       std::vector<fs::path> hidden,
                                                       report::ProgressLine& progress);

[[nodiscard]] grade::LimitOverrides limits_from(const Arguments& arguments);

/// Returns null without --language.
[[nodiscard]] const language::Language* language_from(const Arguments& arguments,
                                                      const language::Languages& languages);

}  // namespace judge::cli
