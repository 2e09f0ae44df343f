#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/job.hpp"
#include "language/driver.hpp"
#include "report/json.hpp"

namespace judge::cli {
namespace {

ExitCode run_stub(const Arguments& arguments) {
  Destinations destinations(arguments);
  const Problem problem = open_problem(arguments, destinations);
  const Signature* signature = problem.judging.function();
  if (signature == nullptr) {
    throw InputError(fmt::format(R"({} has no "function" or "class", so it needs no starter code)",
                                 problem.origin.file.string()));
  }
  const language::Languages languages(config_folder());
  const language::Language* language = language_from(arguments, languages);
  if (language == nullptr) throw InputError("say which language, as in --language python");
  const std::vector<std::string>& allowed = problem.judging.languages;
  if (!allowed.empty() && !language->is_any_of(allowed)) {
    throw InputError(fmt::format("this problem does not allow {}, only {}", language->name,
                                 join(allowed, ", ")));
  }
  try {
    const language::Starter starter = language::starter_for(*signature, *language, languages);
    if (starter.code.empty())
      throw InputError(fmt::format(R"(the driver of {} has no "stub")", language->name));
    destinations.deliver({{"language", language->id},
                          {"signature", starter.signature},
                          {"code", starter.code},
                          {"hint", starter.hint}},
                         starter.code);
  } catch (const language::SourceFault& fault) {
    throw InputError(fault.what());
  }
  return kSuccess;
}

}  // namespace

Command stub_command() {
  std::vector<Option> options{{"language", "ID", "the language to write it in, such as cpp"}};
  for (const Option& option : Destinations::options()) options.push_back(option);
  return {"stub",
          "PROBLEM",
          1,
          1,
          "Print the starter code of a function problem",
          "  judge stub two-sum --language rust > solution.rs\n",
          options,
          run_stub};
}

}  // namespace judge::cli
