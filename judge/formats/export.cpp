#include "formats/export.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/package.hpp"
#include "grade/find_submission.hpp"
#include "language/driver.hpp"
#include "language/notebook.hpp"

namespace judge::formats {

Export::Copy Export::copy_program(const ProgramSource& source, const fs::path& folder,
                                  Macros macros) const {
  Sources sources;
  bool has_choice_of_entry = false;
  try {
    const language::Language& language = language::language_of(source, context.languages);
    sources = language::read_sources(
        source, language,
        problem.judging.function()
            ? std::optional(language::function_pattern(*problem.judging.function()))
            : std::nullopt);
    // In a folder, the modules that it imports could pass for the main file too.
    const auto is_source = [&](const auto& file) { return language.is_source(file.first); };
    has_choice_of_entry =
        !sources.compiled.empty() && std::ranges::count_if(sources.files, is_source) > 1;
  } catch (const language::SourceFault& fault) {
    throw InputError(fmt::format("{}: {}", source.place, fault.what()));
  } catch (const InputError&) {
    // Another judge may know its language.
    if (fs::is_directory(source.path)) {
      for (const auto& [name, path] : files_below(source.path))
        sources.files[name] = read_user_file(path, 16 * kMiB);
    } else {
      sources.files[source.path.filename()] = read_user_file(source.path, 16 * kMiB);
    }
  }
  if (macros == Macros::kInText) {
    for (auto& [name, text] : sources.files) text = with_macros(name, text);
  }
  if (sources.files.size() == 1 && !fs::is_directory(source.path)) {
    fs::path name = source.path.filename();
    if (language::is_notebook(name)) name.replace_extension(".py");
    const fs::path path = draft.free_name(folder, name);
    draft.write(path, sources.files.begin()->second);
    return {path};
  }
  const fs::path path = draft.free_name(folder, source.path.stem());
  for (const auto& [name, text] : sources.files)
    draft.write(path / name, text, text.starts_with("#!") || name == "build" || name == "run");
  return {path, has_choice_of_entry ? sources.main_file : ""};
}

std::string Export::with_macros(const fs::path& name, const std::string& text) const {
  const bool is_pascal = context.languages.by_id("pascal").is_source(name);
  const auto is_c = [&](const char* id) {
    const language::Language& language = context.languages.by_id(id);
    return language.is_source(name) || language.is_header(name);
  };
  if (!is_pascal && !is_c("c") && !is_c("cpp")) return text;
  std::string lines;
  for (const std::string& macro : problem.judging.defines) {
    if (text.find(macro) != std::string::npos)
      lines += is_pascal ? "{$define " + macro + "}\n" : "#define " + macro + " 1\n";
  }
  // A byte order mark counts only at the start.
  return std::string(text).insert(text.starts_with("\xef\xbb\xbf") ? 3 : 0, lines);
}

std::vector<Validator> Export::common_validators() {
  std::vector<Validator> common;
  for (const Validator& validator : problem.authoring.validators) {
    if (validator.is_optional) {
      warn(fmt::format("the validator {} is left out, as it is for some tests only",
                       validator.name));
    } else {
      common.push_back(validator);
    }
  }
  if (!problem.authoring.answer_validators.empty()) warn("the answer validators are left out");
  return common;
}

void Export::copy_test(const evaluate::TestCase& data, const fs::path& name) const {
  draft.copy(name.string() + ".in", data.input.path());
  draft.copy(name.string() + ".ans", data.answer.path());
  for (const auto& [file, content] : data.files)
    draft.copy(fs::path(name.string() + ".files") / file, content.path());
}

void Export::warn(const std::string& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

void Export::warn_of_languages() {
  if (problem.judging.languages.empty()) return;
  warn("the format has no list of languages, so have the judge allow only " +
       join(problem.judging.languages, ", "));
}

Sources Export::sources_of(const ProgramSource& source) const {
  try {
    return language::read_sources(source, language::language_of(source, context.languages));
  } catch (const language::SourceFault& fault) {
    throw InputError(fmt::format("{}: {}", source.place, fault.what()));
  }
}

bool Export::mentions(const ProgramSource& source, const std::vector<std::string>& texts) const {
  return std::ranges::any_of(sources_of(source).files, [&](const auto& file) {
    const bool is_library = fs::path(file.first).filename() == "testlib.h";
    return !is_library && std::ranges::any_of(texts, [&](const std::string& text) {
      return file.second.find(text) != std::string::npos;
    });
  });
}

bool Export::may_give_partial_credit(const Checker& checker) const {
  if (checker.points || checker.protocol == Protocol::kDmojTestlib ||
      checker.protocol == Protocol::kCms)
    return true;
  if (checker.protocol == Protocol::kIcpc) {
    // Kattis' validate.h writes the file for whoever calls accept_with_score().
    return std::ranges::any_of(sources_of(checker.source).files, [](const auto& file) {
      return fs::path(file.first).filename() != "validate.h" &&
             file.second.find("score") != std::string::npos;
    });
  }
  if (checker.protocol != Protocol::kTestlib) return false;
  if (mentions(checker.source,
               {"quitp", "_pc", "_points", "_partially", "\"points", "'points", "\"partial",
                "'partial", "`points", "npoints ", "echo points", "partially correct"}))
    return true;
  // Without testlib it has to print one of these words itself, and exit with 7.
  return !mentions(checker.source, {"registerTestlibCmd", "registerInteraction"}) &&
         mentions(checker.source, {"points", "partial"}) && mentions(checker.source, {"7"});
}

std::vector<std::pair<const DeclaredSubmission*, std::optional<SubmissionReport>>>
Export::judge_submissions(const Problem& declaring) const {
  std::vector<std::pair<const DeclaredSubmission*, std::optional<SubmissionReport>>> results;
  const auto runnable = grade::runnable_submissions(
      declaring, context, [](const DeclaredSubmission&) { return true; },
      [&](const DeclaredSubmission& declared, const std::string&) {
        results.emplace_back(&declared, std::nullopt);
      });
  Report report = grade::grade(
      declaring, prepared, grade::submissions_of(runnable),
      {{declaring.judging.limits}, grade::ExtraTests::kUntilTimeout, "export"}, context);
  for (std::size_t i = 0; i < runnable.size(); ++i)
    results.emplace_back(runnable[i].first, std::move(report.submissions[i]));
  return results;
}

void Export::warn_if_misdeclared(const DeclaredSubmission& declared, const SubmissionReport& report,
                                 const std::string& fate) {
  for (Expectation expectation : declared.expectations) {
    expectation.message.clear();  // folders and tags say nothing of messages
    const auto shortfall = find_shortfall(expectation, report);
    if (shortfall && !expectation.is_advice)
      return warn(
          fmt::format("{} {}, but is not as declared: {}", declared.name, fate, *shortfall));
  }
}

bool allows_languages_of_graders(const Judging& judging) {
  return std::ranges::all_of(judging.languages, [&](const std::string& id) {
    return std::ranges::count(judging.included, id, &Inclusion::language) > 0;
  });
}

std::string feature_of_ours_alone(const Judging& judging) {
  if (judging.is_output_only()) return "output-only problems";
  if (judging.interactor() != nullptr && judging.interactor()->protocol == Protocol::kCms)
    return "an interactor of the protocol cms";
  if (const auto* kind = std::get_if<InteractiveKind>(&judging.kind); kind && !kind->pipes.empty())
    return "a solution that talks through named pipes";
  if (judging.named_files().allows_closing_input) return "\"closing_input\"";
  for (const Inclusion& inclusion : judging.included) {
    if (!inclusion.prelude.empty()) return "a prelude before each solution";
    if (!inclusion.submission_name.empty()) return "a grader that imports the solution by name";
  }
  return "";
}

}  // namespace judge::formats
