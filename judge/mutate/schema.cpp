#include "mutate/schema.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::mutate {
namespace {

/// Each mutant's text gets line numbers of its own, so that an error names it.
constexpr std::size_t kFirstMutantLine = 1'000'000;
constexpr std::size_t kLinesPerMutant = 1000;

/// It includes nothing, as that could change what the source means. The constructor runs before
/// those of the source's own globals.
constexpr auto kSchemaPrelude = R"(extern char* judge_getenv(const char*) __asm__("getenv");
static int judge_mutant;
__attribute__((constructor(101))) static void judge_choose_mutant(void) {
  const char* digit = judge_getenv("JUDGE_MUTANT");
  while (digit && *digit) judge_mutant = 10 * judge_mutant + (*digit++ - '0');
}
#line 1
)";

/// As one arm of the choice at a site. Explicit conversions to bool need the double negation.
std::string as_arm(SwitchSite::Role role, std::string_view code) {
  using Role = SwitchSite::Role;
  if (role == Role::kStatement) return fmt::format("{{ {} }}", code);
  const char* const conversion = role == Role::kCondition ? "!!"
                                 : role == Role::kEffect  ? "(void)"
                                                          : "";
  return fmt::format("{}({})", conversion, code);
}

std::string write_choice(std::string_view source, const SwitchSite& site,
                         const std::vector<Mutation>& mutations,
                         const std::vector<std::size_t>& here) {
  const bool is_statement = site.role == SwitchSite::Role::kStatement;
  const std::string_view original = source.substr(site.offset, site.length);
  std::string text = is_statement ? "{" : "(";
  for (const std::size_t index : here) {
    const std::string test = fmt::format("__builtin_expect(judge_mutant == {}, 0)", index + 1);
    const std::string arm =
        as_arm(site.role, apply_edits(original, mutations[index].edits, site.offset));
    text += fmt::format("\n#line {}\n", kFirstMutantLine + index * kLinesPerMutant);
    text += is_statement ? fmt::format("if ({}) {} else", test, arm)
                         : fmt::format("{} ? {} :", test, arm);
  }
  const auto line = std::ranges::count(source.substr(0, site.offset), '\n') + 1;
  return text + fmt::format("\n#line {}\n{}{}", line, as_arm(site.role, original),
                            is_statement ? '}' : ')');
}

}  // namespace

std::string write_schema(std::string_view source, const std::vector<Mutation>& mutations,
                         const std::vector<std::size_t>& chosen) {
  std::map<std::size_t, std::vector<std::size_t>> by_offset;
  for (const std::size_t index : chosen)
    by_offset[mutations[index].site.value().offset].push_back(index);
  std::vector<SourceEdit> edits;
  for (const auto& [offset, here] : by_offset) {
    const SwitchSite& site = mutations[here[0]].site.value();
    edits.push_back({offset, site.length, write_choice(source, site, mutations, here)});
  }
  return kSchemaPrelude + apply_edits(source, edits);
}

std::string schema_setting(std::size_t mutation) {
  return fmt::format("JUDGE_MUTANT={}", mutation + 1);
}

std::set<std::size_t> blame_for_errors(std::string_view log, const std::vector<Mutation>& mutations,
                                       const std::vector<std::size_t>& chosen) {
  std::set<std::size_t> lines;
  for (const std::string& message : split(log, '\n')) {
    const bool points = message.find(" error: ") != std::string::npos ||
                        message.find("required from here") != std::string::npos ||
                        message.find("was not initialized with a constant") != std::string::npos;
    const std::vector<std::string> fields = split(message, ':');
    const auto line = points && fields.size() > 2 ? parse_number(fields[1]) : std::nullopt;
    if (line) lines.insert(static_cast<std::size_t>(*line));
  }
  std::set<std::size_t> blamed;
  for (const std::size_t index : chosen) {
    const std::size_t first = kFirstMutantLine + index * kLinesPerMutant;
    if (lines.lower_bound(first) != lines.lower_bound(first + kLinesPerMutant))
      blamed.insert(index);
  }
  if (!blamed.empty()) return blamed;
  // Then it is the choice itself that is not allowed there.
  for (const std::size_t index : chosen) {
    if (lines.contains(mutations[index].line)) blamed.insert(index);
  }
  return blamed;
}

}  // namespace judge::mutate
