// Tries what `judge statement` needs. All of it is optional.

#include <functional>

#include "base/file_writer.hpp"
#include "doctor/doctor.hpp"
#include "typeset/booklet.hpp"

namespace judge::doctor {
namespace {

/// `attempt` returns what works.
HealthCheck try_printing(std::string name, const std::function<std::string()>& attempt) {
  try {
    return {std::move(name), HealthCheck::Status::kWorks, attempt()};
  } catch (const typeset::MissingTool& error) {
    return {std::move(name), HealthCheck::Status::kMissing, error.detail, error.fix};
  } catch (const std::runtime_error& error) {
    return {std::move(name), HealthCheck::Status::kBroken, error.what()};
  }
}

}  // namespace

std::vector<HealthCheck> check_printing(evaluate::Context& context) {
  using typeset::Tool;
  typeset::Tools tools(context.executor, context.store.scratch());
  const auto print = [&](const statement::Node& block) {
    return typeset::write_pdf(
        {.sheets = {{.title = "Trial", .language = "en", .body = {.children = {block}}}}}, tools);
  };
  std::string pdf;
  std::vector<HealthCheck> checks{try_printing("typst", [&] {
    pdf = print(statement::Node::of_text("text"));
    return tools.require(Tool::kTypst);
  })};
  // The others are tried on what Typst makes, so without it they can only be found.
  checks.push_back(try_printing("formulas", [&] {
    if (!pdf.empty()) print({"span", {{"class", "tex"}}, {statement::Node::of_text("x^2")}});
    return tools.require(Tool::kNode);
  }));
  checks.push_back(try_printing("figures", [&] {
    const TemporaryFolder folder(context.store.scratch());
    replace_file(folder.path() / "trial.pdf", pdf);
    if (!pdf.empty()) std::ignore = tools.as_svg(folder.path() / "trial.pdf");
    return tools.require(Tool::kPoppler);
  }));
  if (pdf.empty()) return checks;
  checks.push_back(try_printing("korean", [&] {
    tools.require_fonts("한글");
    return std::string("a font has Hangul");
  }));
  return checks;
}

}  // namespace judge::doctor
