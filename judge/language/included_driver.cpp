#include "language/included_driver.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "language/driver.hpp"
#include "language/driver_edits.hpp"
#include "language/driver_file.hpp"
#include "language/driver_templates.hpp"
#include "language/sources.hpp"

namespace judge::language {
namespace {

std::pair<Driver, IncludedDriver> require_included_driver(const Language& language,
                                                          const Languages& languages) {
  std::optional<Driver> driver = find_driver(language, languages);
  if (!driver || !driver->icpc) throw SourceFault("its driver cannot be made of included files");
  IncludedDriver included = *driver->icpc;
  for (const auto& [name, pattern] : included.finds) driver->finds[name] = pattern;
  return {std::move(*driver), std::move(included)};
}

void set_prelude(DriverTemplates& templates, const std::string& prelude) {
  templates.set("prelude", std::string(trim(prelude)));
  templates.set_has("prelude", !prelude.empty());
}

}  // namespace

IncludedFiles included_driver(const Signature& signature, const Language& language,
                              const Languages& languages) {
  const auto [driver, included] = require_included_driver(language, languages);
  DriverTemplates templates(driver, signature);
  templates.set_flag("icpc");
  Sources starter = sources_from_text(templates.fill(driver.stub), language);
  search_sources(starter, driver, language, templates);
  set_prelude(templates, templates.fill(driver.prelude));

  IncludedFiles result;
  Variables values = driver_placeholders(starter, signature, driver, templates);
  values["@SOURCE@"] = values["@PRELUDE@"] = values["@CLASSES@"] = "";
  for (const auto& [name, file] : included.files) {
    const std::string code = read_driver_code(file, languages);
    result.files[name] = substitute(file.ends_with(".in") ? templates.fill(code) : code, values);
  }
  for (const auto& [name, text] : included.texts) result.files[name] = templates.fill(text);
  if (driver.stub.empty()) return result;
  edit_sources(starter, included.edits, language, templates);
  result.starter = starter.files.at(starter.main_file);
  return result;
}

std::vector<Sources> fit_to_included_driver(Sources sources, const Signature& signature,
                                            const Language& language, const Languages& languages) {
  const auto [driver, included] = require_included_driver(language, languages);
  DriverTemplates templates(driver, signature);
  templates.set_flag("icpc");
  if (driver.includes_source) {
    for (const std::string& name : std::vector(sources.compiled)) {
      if (name == sources.main_file || !language.entry.is_in(sources.files.at(name))) continue;
      sources.files.erase(name);  // a leftover test, whose main would clash with the driver's
      std::erase(sources.compiled, name);
    }
  }
  search_sources(sources, driver, language, templates);
  std::vector<std::string> preludes{templates.fill(driver.prelude)};
  if (!preludes[0].empty()) preludes.emplace_back();
  if (driver.prelude_unless.is_in(sources.files.at(sources.main_file)))
    std::ranges::reverse(preludes);
  edit_sources(sources, driver.edits, language, templates);
  edit_sources(sources, language.edits, language);
  std::vector<Sources> attempts;
  for (const std::string& prelude : preludes) {
    set_prelude(templates, prelude);
    edit_sources(attempts.emplace_back(sources), included.edits, language, templates);
  }
  return attempts;
}

}  // namespace judge::language
