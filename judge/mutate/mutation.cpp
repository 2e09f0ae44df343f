#include "mutate/mutation.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

/// "BEFORE → AFTER", with the ends that they share cut short.
std::string describe_change(const std::string& before, const std::string& after) {
  constexpr std::size_t kContext = 24;
  const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  const std::size_t tail = std::min<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
          before.rbegin(),
      std::min(before.size(), after.size()) - head);
  const std::size_t from = head > 2 * kContext ? head - kContext : 0;
  const std::size_t cut = tail > 2 * kContext ? tail - kContext : 0;
  const auto shorten = [&](const std::string& text) {
    return (from > 0 ? "…" : "") + text.substr(from, text.size() - from - cut) +
           (cut > 0 ? "…" : "");
  };
  return shorten(before) + " → " + shorten(after);
}

}  // namespace

std::string apply_edits(std::string_view text, const std::vector<SourceEdit>& edits,
                        std::size_t offset) {
  std::string result;
  std::size_t done = 0;
  for (const SourceEdit& edit : edits) {
    result.append(text.substr(done, edit.offset - offset - done)).append(edit.text);
    done = edit.offset - offset + edit.length;
  }
  return result.append(text.substr(done));
}

SourceEdit MutationList::edit(TokenRange range, std::string_view text) const {
  return {tokens_[range.begin].offset, tokens_.text_of(range).size(), std::string(text)};
}

Mutation& MutationList::add(std::string_view kind, std::vector<SourceEdit> edits,
                            TokenRange shown) {
  const std::string_view above = tokens_.source().substr(0, edits.at(0).offset);
  const std::string_view before = tokens_.text_of(shown);
  const std::string after = apply_edits(before, edits, tokens_[shown.begin].offset);
  return mutations_.emplace_back(
      Mutation{.kind = std::string(kind),
               .line = static_cast<std::size_t>(std::ranges::count(above, '\n')) + 1,
               .column = above.size() - (above.rfind('\n') + 1) + 1,
               .change = describe_change(on_one_line(before), on_one_line(after)),
               .edits = std::move(edits),
               .site = site});
}

void MutationList::replace(std::string_view kind, TokenRange range, std::string_view text,
                           TokenRange shown) {
  add(kind, {edit(range, text)},
      {std::min(shown.begin, range.begin), std::max(shown.end, range.end)});
}

void MutationList::drop_statement(TokenRange range, std::string_view empty_statement) {
  add("dropped-statement", {edit(range, empty_statement)}, range).change =
      on_one_line(tokens_.text_of(range)) + " → (dropped)";
}

std::vector<Mutation> MutationList::take() {
  std::ranges::stable_sort(mutations_, {},
                           [](const Mutation& mutation) { return mutation.edits[0].offset; });
  std::set<std::string> texts{sha256_hex(tokens_.source())};
  std::vector<Mutation> distinct;
  for (Mutation& mutation : mutations_) {
    if (texts.insert(sha256_hex(apply_edits(tokens_.source(), mutation.edits))).second)
      distinct.push_back(std::move(mutation));
  }
  return distinct;
}

std::vector<Mutation> find_mutations(std::string_view source, Dialect dialect, bool is_function) {
  const SourceTokens tokens(source, dialect);
  MutationList list(tokens);
  if (dialect == Dialect::kC) mutate_c_source(list, is_function);
  if (dialect == Dialect::kJava) mutate_java_source(list, is_function);
  if (dialect == Dialect::kPython) mutate_python_source(list, is_function);
  return list.take();
}

}  // namespace judge::mutate
