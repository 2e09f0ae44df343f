#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "base/fields.hpp"
#include "evaluate/prepare.hpp"

// The names in a problem document. They are stored, so none may change. A field that is added must
// default to what stored problems did without it.
namespace judge::server::stored {

template <typename Value>
struct Field {
  const char* name;
  Value& value;
};

/// Files by path, whose content is stored apart.
struct FilesField {
  const char* name;
  std::map<std::string, std::string>& value;
};

/// A field that no verdict depends on once the problem is prepared.
struct Omitted {
  template <typename Value>
  explicit Omitted(const Value& /*field*/) {}
};

template <typename Value>
Field<Value> field(const char* name, Value& value) {
  return {name, value};
}

template <typename Struct, typename... Fields>
auto all_of(const Struct& /*whole*/, Fields... fields) {
  static_assert(sizeof...(Fields) == count_fields<Struct>(), "name or omit each field");
  return std::tuple(fields...);
}

// The values of each enumeration, in their order.
inline auto names(TypeKind /*any*/) {
  return kTypeKindNames;
}
inline auto names(Comparer::Kind /*any*/) {
  return std::array{"tokens", "lines", "exact", "unordered_lines", "contains", "pattern"};
}
inline auto names(Comparer::Spacing /*any*/) {
  return std::array{"free", "line_breaks", "exact", "every_line_break"};
}
inline auto names(Protocol /*any*/) {
  return std::array{"testlib", "icpc", "exit_code", "dmoj", "dmoj_testlib", "cms"};
}
inline auto names(ScoreRule /*any*/) {
  return std::array{"all", "sum", "min"};
}
inline auto names(PartialCredit /*any*/) {
  return std::array{"fails", "passes", "caps"};
}
inline auto names(const Kind& /*any*/) {
  static_assert(std::variant_size_v<Kind> == 4, "name each kind");
  return std::array{"batch", "function", "interactive", "output_only"};
}

inline auto fields(Blob& it) {
  return all_of(it, field("hash", it.hash), field("size", it.size));
}

inline auto fields(Limits& it) {
  return all_of(
      it, field("time_us", it.time), field("memory", it.memory), field("output", it.output),
      field("files", it.files), field("threads", it.threads), field("wall_us", it.wall),
      field("stack", it.stack), field("code", it.code), field("compile_time_us", it.compile_time),
      field("compile_memory", it.compile_memory), field("setter_time_us", it.setter_time));
}

inline auto fields(Comparer& it) {
  return all_of(it, field("kind", it.kind), field("ignore_case", it.ignore_case),
                field("tolerance", it.tolerance), field("absolute", it.absolute),
                field("relative", it.relative), field("spacing", it.spacing),
                field("pattern", it.pattern));
}

inline auto fields(Sources& it) {
  return all_of(it, FilesField{"files", it.files}, field("compiled", it.compiled),
                field("entry", it.entry), field("main_file", it.main_file),
                field("shown_name", it.shown_name), field("work_files", it.work_files),
                Omitted(it.notes), field("garbled_code", it.garbled_code),
                field("language", it.language));
}

inline auto fields(ProgramSource& it) {
  return all_of(it, field("stated_language", it.language), field("sources", it.loaded),
                Omitted(it.path), Omitted(it.place), Omitted(it.author), Omitted(it.entry),
                Omitted(it.companions), Omitted(it.surroundings), Omitted(it.package),
                Omitted(it.encoding), Omitted(it.is_reference));
}

inline auto fields(Checker& it) {
  return all_of(it, field("program", it.source), field("protocol", it.protocol),
                field("arguments", it.arguments), field("points", it.points),
                field("scores_in_test_points", it.scores_in_test_points), field("time_us", it.time),
                field("memory", it.memory), field("gives_feedback", it.gives_feedback),
                field("scores_failed_runs", it.scores_failed_runs));
}

inline auto fields(ValueType& it) {
  return all_of(it, field("kind", it.kind), field("parts", it.parts));
}

inline auto fields(Signature::Argument& it) {
  return all_of(it, field("name", it.name), field("type", it.type));
}

inline auto fields(Signature& it) {
  return all_of(it, field("name", it.name), field("arguments", it.arguments),
                field("returns", it.returns), field("changes", it.changes),
                field("methods", it.methods));
}

inline auto fields(BatchKind& it) {
  return all_of(it, field("input_file", it.input_file), field("output_file", it.output_file),
                field("allows_closing_input", it.allows_closing_input));
}

inline auto fields(FunctionKind& it) {
  return all_of(it, field("signature", it.signature));
}

inline auto fields(InteractiveKind& it) {
  return all_of(it, field("interactor", it.interactor), field("pipes", it.pipes));
}

inline auto fields(OutputOnlyKind& it) {
  return all_of(it, field("program", it.program));
}

inline auto fields(Inclusion& it) {
  return all_of(it, field("language", it.language), FilesField{"files", it.files},
                field("prelude", it.prelude), field("submission_name", it.submission_name));
}

/// Its TestCase has what was made of the rest.
inline auto fields(Test& it) {
  return all_of(it, field("name", it.name), field("weight", it.weight), Omitted(it.input),
                Omitted(it.answer), Omitted(it.place), Omitted(it.settings), Omitted(it.made_by));
}

inline auto fields(Group::Graded& it) {
  return all_of(it, field("stops_at_rejection", it.stops_at_rejection),
                field("test_points", it.test_points),
                field("checker_may_score", it.checker_may_score));
}

inline auto fields(Group& it) {
  return all_of(it, field("name", it.name), field("sample", it.sample), field("points", it.points),
                field("rule", it.rule), field("needs", it.needs), field("tests", it.tests),
                field("weight", it.weight), field("graded", it.graded), Omitted(it.description),
                Omitted(it.constraints));
}

inline auto fields(Grading& it) {
  return all_of(it, field("group", it.group), field("parts", it.parts),
                field("stops_at_rejection", it.stops_at_rejection),
                field("accept_score", it.accept_score), field("reject_score", it.reject_score),
                field("checker_scores", it.checker_scores),
                field("checker_may_score", it.checker_may_score), field("best", it.best),
                field("worst", it.worst), field("is_pass_fail", it.is_pass_fail),
                field("is_custom", it.is_custom), field("flags", it.flags));
}

inline auto fields(Judging& it) {
  return all_of(it, field("kind", it.kind), field("limits", it.limits),
                field("comparer", it.comparer), field("checker", it.checker),
                field("passes", it.passes), field("languages", it.languages),
                field("included", it.included), field("environment", it.environment),
                field("compiles_like", it.compiles_like), field("groups", it.groups),
                field("pass_fail", it.pass_fail), field("partial_credit", it.partial_credit),
                field("grading", it.grading), field("grader", it.grader),
                field("is_minimised", it.is_minimised), field("defines", it.defines),
                Omitted(it.preferred_languages), Omitted(it.has_secret_grader));
}

inline auto fields(evaluate::TestCase& it) {
  return all_of(it, field("input", it.input), field("answer", it.answer),
                field("points", it.points), field("arguments", it.arguments),
                field("checker_arguments", it.checker_arguments), field("comparer", it.comparer),
                field("files", it.files), field("output_name", it.output_name),
                field("is_output_optional", it.is_output_optional));
}

inline auto fields(evaluate::PreparedProblem& it) {
  return all_of(it, field("name", it.name), field("judging", it.judging), field("tests", it.tests));
}

}  // namespace judge::server::stored
