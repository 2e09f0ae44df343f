#include "statement/placeholders.hpp"

#include <toml++/toml.h>

#include <functional>
#include <utility>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "statement/latex_writer.hpp"
#include "statement/wording.hpp"

namespace judge::statement {
namespace {

using Placeholders = std::map<std::string, std::string>;
using FillPlaceholder = std::function<std::optional<std::string>(const std::string& name)>;

/// What `fill` does not know stays as it is.
std::string fill_placeholders(std::string_view text, std::string_view start, std::string_view end,
                              Bytes most, const FillPlaceholder& fill) {
  constexpr std::size_t kLongestPlaceholder = 100;
  std::string filled;
  for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start)) {
    filled += text.substr(0, at);
    text.remove_prefix(at);
    const std::size_t size = text.substr(start.size(), kLongestPlaceholder).find(end);
    const std::optional<std::string> value =
        size == std::string_view::npos ? std::nullopt
                                       : fill(std::string(text.substr(start.size(), size)));
    filled += value.value_or(std::string(1, text[0]));
    text.remove_prefix(value ? start.size() + size + end.size() : 1);
    if (filled.size() + text.size() > most) throw InputError("the statement grows too large");
  }
  return filled.append(text);
}

/// As a statement would write it: 2 \times 10^{5}, 2^{19}, 998244353.
std::string number_in_tex(std::int64_t number) {
  const std::string digits = std::to_string(number).substr(number < 0 ? 1 : 0);
  const std::string sign = number < 0 ? "-" : "";
  if (digits.size() > 5 && digits.find_first_not_of('0', 1) == std::string::npos) {
    return fmt::format("{}{}10^{{{}}}", sign,
                       digits[0] == '1' ? "" : digits.substr(0, 1) + " \\times ",
                       digits.size() - 1);
  }
  for (int power = 17; power < 63; ++power)
    if (number == std::int64_t{1} << power) return fmt::format("2^{{{}}}", power);
  return sign + digits;
}

Placeholders task_parameters(const fs::path& info, const PackageFiles& package) {
  Placeholders values;
  if (!package.contains(info)) return values;
  try {
    const toml::table root = toml::parse(read_text_file(info, kMiB));
    if (const toml::table* parameters = root["params"].as_table()) {
      for (const auto& [name, value] : *parameters) {
        values[std::string(name.str())] = value.is_integer() ? number_in_tex(value.value_or(0L))
                                          : value.is_number()
                                              ? fmt::format("{}", value.value_or(0.0))
                                              : value.value_or(std::string());
      }
    }
  } catch (const std::runtime_error&) {
    // Away from its package, a task shows the names of its parameters.
  }
  return values;
}

/// Keeps the English passages, or all if there is none.
std::string in_one_language(std::string_view text) {
  const bool has_english = text.find("@{lang.en}") != std::string_view::npos;
  std::string kept;
  bool is_kept = true;
  for (std::size_t at = text.find("@{lang."); at != std::string_view::npos;
       at = text.find("@{lang.")) {
    if (is_kept) kept += text.substr(0, at);
    text.remove_prefix(at);
    is_kept = !has_english || text.starts_with("@{lang.en}") || text.starts_with("@{lang.end}");
    text.remove_prefix(std::min(text.find('}'), text.size() - 1) + 1);
  }
  return is_kept ? kept.append(text) : kept;
}

/// The page shows the samples, so their headings stay only above an explanation.
std::string without_bare_samples(std::string_view text) {
  std::string kept;
  std::string section;
  std::string example;
  for (const std::string& line : split(text, '\n')) {
    if (line.find("@{keyword.sample}") != std::string::npos) {
      section = line + '\n';
    } else if (trim(line).starts_with("@{example.")) {
      example = "### " + line + '\n';
    } else {
      if (line.starts_with("## ")) section = example = "";
      if (!trim(line).empty()) kept += std::exchange(section, {}) + std::exchange(example, {});
      kept += line + '\n';
    }
  }
  return kept;
}

std::string resolve_task(const fs::path& file, std::string_view text, Bytes most,
                         const PackageFiles& package) {
  const Placeholders parameters = task_parameters(file.parent_path() / "info.toml", package);
  const auto fill = [&](const std::string& directive) -> std::optional<std::string> {
    std::string name = directive.substr(directive.find('.') + 1);
    if (directive.starts_with("example.")) return name;
    if (directive.starts_with("param."))
      return parameters.contains(name) ? parameters.at(name) : replace_all(name, "_", "\\_");
    if (!directive.starts_with("keyword.") || name.empty()) return std::nullopt;
    return static_cast<char>(std::toupper(static_cast<unsigned char>(name[0]))) + name.substr(1);
  };
  return fill_placeholders(without_bare_samples(in_one_language(text)), "@{", "}", most, fill);
}

/// What `read` makes of the problem.yaml of the ICPC package that a statement lies in, if it does.
template <typename Read>
auto from_icpc_settings(const fs::path& statement, const PackageFiles& package, const Read& read)
    -> decltype(read(std::declval<Yaml>())) {
  const fs::path folder = statement.parent_path();
  if (!is_one_of(folder.filename().string(), "statement problem_statement")) return {};
  const fs::path settings = folder.parent_path() / "problem.yaml";
  if (!package.contains(settings)) return {};
  try {
    return read(load_yaml(settings));
  } catch (const InputError&) {
    return {};
  }
}

/// BAPCtools takes the title from problem.yaml where the statement asks for that, or has none.
std::string with_icpc_name(const fs::path& file, std::string_view text, Bytes most,
                           const PackageFiles& package) {
  const std::string name = from_icpc_settings(file, package, [&](const Yaml& root) {
    const Yaml names = root.at("name");
    const std::string language = language_named_by(file);
    return (names.is_map() ? names.at(language.empty() ? "en" : language) : names).text();
  });
  const auto fill = [&](const std::string& title) -> std::optional<std::string> {
    if (!trim(title).empty() && trim(title) != "\\problemyamlname") return std::nullopt;
    return "\\problemname{" + escape_latex(name) + '}';
  };
  return fill_placeholders(text, "\\problemname{", "}", most, fill);
}

}  // namespace

std::map<std::string, std::string> read_icpc_constants(const Yaml& root) {
  Placeholders values;
  const std::optional<Yaml> constants = root.is_null() ? std::nullopt : root.find("constants");
  if (!constants || constants->is_null()) return values;
  for (const auto& [name, value] : constants->entries()) {
    for (const char* variant : {"", ".value"})
      values["{{" + name.text() + variant + "}}"] =
          (value.is_map() ? value.at("value") : value).text();
    if (!value.is_map()) continue;
    for (const auto& [variant, text] : value.entries())
      values["{{" + name.text() + '.' + variant.text() + "}}"] = text.text();
  }
  return values;
}

std::string icpc_name_in(const std::string& language, const fs::path& file,
                         const PackageFiles& package) {
  return from_icpc_settings(file, package,
                            [&](const Yaml& root) { return root.at("name").at(language).text(); });
}

bool is_library_checker_task(std::string_view text) {
  return text.find("@{keyword.") != std::string_view::npos ||
         text.find("@{lang.") != std::string_view::npos;
}

std::string fill_statement_placeholders(const fs::path& file, std::string_view text, Bytes most,
                                        const PackageFiles& package) {
  if (is_library_checker_task(text)) return resolve_task(file, text, most, package);
  Placeholders constants = from_icpc_settings(file, package, read_icpc_constants);
  const auto fill = [&](const std::string& name) {
    const auto found = constants.find("{{" + name + "}}");
    return found == constants.end() ? std::nullopt : std::optional(found->second);
  };
  const std::string named = with_icpc_name(file, text, most, package);
  return fill_placeholders(fill_placeholders(named, "{{", "}}", most, fill), "\\constant{", "}",
                           most, fill);
}

}  // namespace judge::statement
