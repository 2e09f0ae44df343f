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

/// The JIT compiler takes the choice for a constant. In the head of a `for`, only a call can hold
/// it.
constexpr auto kJavaEpilogue = R"(
final class JudgeMutant {
  static final int ID = java.lang.Integer.parseInt(
      java.util.Objects.toString(java.lang.System.getenv("JUDGE_MUTANT"), "0"));
  static void effect(long value) {}
  static void effect(double value) {}
  static void effect(java.lang.Object value) {}
}
)";
constexpr std::string_view kJavaLineMark = "//#line ";

class SchemaWriter {
 public:
  SchemaWriter(std::string_view source, Dialect dialect, const std::vector<Mutation>& mutations)
      : source_(source), is_java_(dialect == Dialect::kJava), mutations_(mutations) {}

  /// `here` are the mutations of one site.
  [[nodiscard]] SourceEdit edit_for(const std::vector<std::size_t>& here) const {
    const SwitchSite& site = mutations_[here[0]].site.value();
    const auto once =
        std::ranges::find_if(here, [&](std::size_t index) { return runs_once(index); });
    if (once == here.end()) return {site.offset, site.length, choice(site, here)};
    // The `while` becomes a `for` that knows whether it has made a round.
    const std::size_t keyword = mutations_[*once].edits[0].offset;
    return {keyword, site.offset + site.length - keyword,
            fmt::format("for (int judge_round{0} = 0; {1}; judge_round{0} = 1", *once,
                        choice(site, here))};
  }

 private:
  using Role = SwitchSite::Role;

  /// Only the change of `while` to `if` lies outside of its site.
  [[nodiscard]] bool runs_once(std::size_t index) const {
    return mutations_[index].edits[0].offset < mutations_[index].site.value().offset;
  }

  [[nodiscard]] std::string line_mark(std::size_t line) const {
    return fmt::format("\n{}{}\n", is_java_ ? kJavaLineMark : "#line ", line);
  }

  /// In C++, explicit conversions to bool need the double negation.
  [[nodiscard]] std::string as_arm(Role role, std::string_view code) const {
    if (role == Role::kStatement) return fmt::format("{{ {} }}", code);
    const char* const conversion = role == Role::kCondition ? "!!"
                                   : role == Role::kEffect  ? "(void)"
                                                            : "";
    return fmt::format("{}({})", is_java_ ? "" : conversion, code);
  }

  [[nodiscard]] std::string choice(const SwitchSite& site,
                                   const std::vector<std::size_t>& here) const {
    const bool is_statement = site.role == Role::kStatement;
    const std::string_view original = source_.substr(site.offset, site.length);
    std::string text = is_statement                             ? "{"
                       : is_java_ && site.role == Role::kEffect ? "JudgeMutant.effect("
                                                                : "(";
    for (const std::size_t index : here) {
      const std::string test =
          is_java_ ? fmt::format("JudgeMutant.ID == {}", index + 1)
                   : fmt::format("__builtin_expect(judge_mutant == {}, 0)", index + 1);
      const std::string arm =
          as_arm(site.role, runs_once(index)
                                ? fmt::format("judge_round{} == 0 && ({})", index, original)
                                : apply_edits(original, mutations_[index].edits, site.offset));
      text += line_mark(kFirstMutantLine + index * kLinesPerMutant);
      text += is_statement ? fmt::format("if ({}) {} else", test, arm)
                           : fmt::format("{} ? {} :", test, arm);
    }
    const auto line =
        static_cast<std::size_t>(std::ranges::count(source_.substr(0, site.offset), '\n')) + 1;
    return text + line_mark(line) + as_arm(site.role, original) + (is_statement ? '}' : ')');
  }

  std::string_view source_;
  bool is_java_;
  const std::vector<Mutation>& mutations_;
};

}  // namespace

std::string write_schema(std::string_view source, Dialect dialect,
                         const std::vector<Mutation>& mutations,
                         const std::vector<std::size_t>& chosen) {
  std::map<std::size_t, std::vector<std::size_t>> by_offset;
  for (const std::size_t index : chosen)
    by_offset[mutations[index].site.value().offset].push_back(index);
  const SchemaWriter writer(source, dialect, mutations);
  std::vector<SourceEdit> edits;
  edits.reserve(by_offset.size());
  for (const auto& [offset, here] : by_offset) edits.push_back(writer.edit_for(here));
  const std::string text = apply_edits(source, edits);
  return dialect == Dialect::kJava ? text + kJavaEpilogue : kSchemaPrelude + text;
}

std::string with_schema_lines(std::string_view log, std::string_view schema) {
  std::vector<std::size_t> numbers{0};
  std::size_t next = 1;
  for (const std::string& line : split(schema, '\n')) {
    numbers.push_back(next++);
    if (line.starts_with(kJavaLineMark))
      next = static_cast<std::size_t>(parse_number(line.substr(kJavaLineMark.size())).value_or(0));
  }
  std::string result;
  for (const std::string& message : split(log, '\n')) {
    std::vector<std::string> fields = split(message, ':');
    const double line = fields.size() > 2 ? parse_number(fields[1]).value_or(0) : 0;
    if (line >= 1 && line < static_cast<double>(numbers.size()))
      fields[1] = std::to_string(numbers[static_cast<std::size_t>(line)]);
    result += join(fields, ":") + '\n';
  }
  return result;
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
