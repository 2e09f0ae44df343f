// Finds the statements of a Java source, and in them the sites at which one build can choose among
// mutants. javac is slow and strict, so what it would plainly refuse is not proposed.

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "mutate/rules.hpp"

namespace judge::mutate {
namespace {

class JavaMutator {
 public:
  JavaMutator(MutationList& list, bool is_function)
      : list_(list), tokens_(list.tokens()), is_function_(is_function) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!tokens_.is(i, "case")) continue;
      const std::size_t end = tokens_.find({i, tokens_.size()}, ": ->");
      for (std::size_t label = i + 1; label < end; ++label)
        case_labels_.insert(tokens_[label].text);
    }
  }

  /// The inside of a file or a class.
  void scope(TokenRange range) {
    while (!range.empty()) range.begin = std::max(member(range), range.begin + 1);
  }

 private:
  using Role = SwitchSite::Role;

  // member() and statement() read one from the start of the range, and return where it ends.

  std::size_t member(TokenRange range) {
    const std::size_t first = range.begin;
    if (tokens_.is(first, "@")) return after_annotation(first);
    const std::size_t end = tokens_.find(range, ";");
    if (tokens_.is(first, "package import ;")) return end + 1;
    const std::size_t stop = tokens_.find(range, "; { = (");
    const std::size_t body = tokens_.find({stop, end}, "{");
    if (tokens_.is(stop, "; =")) {
      declaration({first, end}, true);
      return end + 1;
    }
    if (body >= end) return end + 1;
    TokenRange inside = tokens_.inside(body);
    if (declares_type({first, stop})) {
      // An enum's constants come before its members.
      if (tokens_.mentions({first, stop}, "enum")) inside.begin = tokens_.find(inside, ";");
      scope(inside);
    } else if (!is_function_ || !tokens_.is(stop - 1, "main")) {
      const std::set<std::string_view> outer = unassigned_;
      block(inside);
      unassigned_ = outer;
    }
    return tokens_.after(body);
  }

  [[nodiscard]] std::size_t after_annotation(std::size_t mark) const {
    std::size_t index = mark + 2;
    while (tokens_.is(index, ".")) index += 2;
    return tokens_.is(index, "(") ? tokens_.after(index) : index;
  }

  [[nodiscard]] bool declares_type(TokenRange head) const {
    for (std::size_t i = head.begin; i + 1 < head.end; ++i) {
      if (tokens_.is(i, "class interface enum record") && tokens_.is_name(i + 1) &&
          !tokens_.is(i - 1, "."))
        return true;
    }
    return false;
  }

  void block(TokenRange range) {
    while (!range.empty()) range.begin = std::max(statement(range), range.begin + 1);
  }

  /// The head of an `if` or a loop counts as a statement of its own.
  std::size_t statement(TokenRange range) {
    const std::size_t first = range.begin;
    if (tokens_.is(first, "@")) return after_annotation(first);
    if (tokens_.is(first, "catch try synchronized") && tokens_.is(first + 1, "("))
      return tokens_.after(first + 1);
    if (tokens_.is(first, "; else do try finally")) return first + 1;
    if (tokens_.is(first, "case default") || tokens_.is(first + 1, ":"))
      return tokens_.find(range, ": ->") + 1;
    if (tokens_.is(first, "{")) {
      block(tokens_.inside(first));
      return tokens_.after(first);
    }
    if (tokens_.is(first, "if while for switch")) {
      head(first, tokens_.inside(first + 1));
      return tokens_.after(first + 1);
    }
    if (declares_type({first, tokens_.find(range, "; { = (")})) return member(range);
    const TokenRange whole{first, std::min(tokens_.find(range, ";") + 1, range.end)};
    const bool is_debugging = tokens_.is(first, "System") && tokens_.is(first + 2, "err");
    if (is_debugging || tokens_.is(first, "assert throw") ||
        tokens_.mentions({first, first + 3}, "printStackTrace"))
      return whole.end;
    if (is_declaration(first)) {
      declaration({first, whole.end - 1}, false);
    } else {
      simple_statement(whole);
    }
    return whole.end;
  }

  void head(std::size_t keyword, TokenRange inside) {
    if (tokens_.is(keyword, "for")) return loop(tokens_.split(inside, ";"));
    if (tokens_.is(keyword, "switch")) return expression(inside, Role::kValue);
    // Whether the code after it can be reached depends on this being a constant.
    if (tokens_.text_of(inside) == "true") return;
    expression(inside, Role::kCondition);
    if (tokens_.is(keyword, "while")) return run_loop_once(list_, keyword);
    if (!binds_a_name(inside)) drop_condition(list_, inside);
  }

  void loop(const std::vector<TokenRange>& parts) {
    if (parts.size() < 3)
      return expression({tokens_.find(parts[0], ":") + 1, parts[0].end}, Role::kValue);
    if (is_declaration(parts[0].begin)) {
      declaration(parts[0], false);
    } else {
      for (const TokenRange effect : tokens_.split(parts[0], ","))
        expression(effect, Role::kEffect);
    }
    for (const TokenRange effect : tokens_.split(parts[2], ",")) expression(effect, Role::kEffect);
    if (tokens_.text_of(parts[1]) == "true") return;
    expression(parts[1], Role::kCondition);
    drop_last_round(list_, parts[1]);
  }

  void simple_statement(TokenRange whole) {
    const std::size_t first = whole.begin;
    // A constructor's call of another must be its first statement, and so be in no choice.
    const bool delegates = tokens_.is(first, "this super") && tokens_.is(first + 1, "(");
    expression(whole, Role::kStatement, !delegates);
    const bool gives_value = tokens_.is(first, "return yield") && whole.end - first > 2;
    if (!delegates && !gives_value && !binds_a_name(whole))
      list_.drop_statement(whole, tokens_.is(first - 1, "->") ? "{}" : ";");
  }

  /// Whether it gives a variable what may be its first value, without which no use of it compiles.
  [[nodiscard]] bool binds_a_name(TokenRange range) const {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      if (tokens_.is(i, "instanceof") && tokens_.is_name(i + 2)) return true;
      if (tokens_.is(i + 1, "=") && unassigned_.contains(tokens_[i].text)) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_declaration(std::size_t index) const {
    if (tokens_.is_type_word(index)) return true;
    if (!tokens_.is_name(index)) return false;
    for (++index; tokens_.is(index, ".");) index += 2;
    if (tokens_.is(index, "<") && tokens_.opens(index)) index = tokens_.after(index);
    while (tokens_.is(index, "[") && tokens_.is(index + 1, "]")) index += 2;
    return tokens_.is_name(index);
  }

  void declaration(TokenRange range, bool is_field) {
    const TokenRange type{range.begin, tokens_.find(range, "=")};
    const bool is_final = tokens_.mentions(type, "final");
    const bool is_narrow = tokens_.mentions(type, "byte short char");
    for (const TokenRange declarator : tokens_.split(range, ",")) {
      const std::size_t mark = tokens_.find(declarator, "=");
      std::size_t name = mark - 1;
      while (tokens_.is(name, "[ ]")) --name;
      if (mark < declarator.end) {
        // A case's label must stay a constant, and so must a number that is narrowed unasked.
        const bool is_narrowed =
            is_narrow && (tokens_.is_number(declarator.end - 1) || tokens_.is(mark + 1, "{"));
        values({mark + 1, declarator.end},
               !is_narrowed && !case_labels_.contains(tokens_[name].text));
      } else if (!is_field || is_final) {
        unassigned_.insert(tokens_[name].text);
      }
    }
    if (!is_final) narrow_declaration(range);
  }

  /// Java narrows nothing by itself, so what initialises the variables is narrowed too.
  void narrow_declaration(TokenRange range) {
    const std::size_t first_mark = tokens_.find(range, "= ,");
    const std::size_t type = tokens_.find({range.begin, first_mark}, "long");
    if (type == first_mark) return;
    std::vector edits{list_.edit({type, type + 1}, "int")};
    for (const TokenRange declarator : tokens_.split(range, ",")) {
      const TokenRange value{tokens_.find(declarator, "=") + 1, declarator.end};
      if (value.empty()) continue;
      if (tokens_.is(value.begin, "new")) {
        edits.push_back(list_.edit({value.begin + 1, value.begin + 2}, "int"));
      } else if (!tokens_.is(value.begin, "{")) {
        edits.push_back(list_.edit(value, fmt::format("(int) ({})", tokens_.text_of(value))));
      }
    }
    Mutation& mutation = list_.add("narrower-type", std::move(edits), range);
    mutation.site.reset();
    const std::string_view rest =
        tokens_.text_of({type, first_mark}).substr(tokens_[type].text.size());
    mutation.change = fmt::format("long{0} → int{0}", rest);
  }

  /// An expression, or a list of such in braces.
  void values(TokenRange value, bool may_choose) {
    if (value.empty()) return;
    if (!tokens_.is(value.begin, "{")) return expression(value, Role::kValue, may_choose);
    for (const TokenRange item : tokens_.split(tokens_.inside(value.begin), ","))
      values(item, may_choose);
  }

  /// Whether this brace opens the body of a lambda, of an anonymous class or of a switch.
  [[nodiscard]] bool opens_body(std::size_t index) const {
    return tokens_.is(index, "{") && tokens_.is(index - 1, "-> )");
  }

  void nested_body(std::size_t brace) {
    if (tokens_.is(brace - 1, "->")) return block(tokens_.inside(brace));
    // The arms of a switch that has a value are neither statements nor members.
    if (!tokens_.is(tokens_[brace - 1].partner - 1, "switch")) scope(tokens_.inside(brace));
  }

  /// Leaves the list at this expression's site, for further mutations of it.
  void expression(TokenRange range, Role role, bool may_choose = true) {
    if (range.empty()) return;
    const auto skip_body = [&](std::size_t index) {
      return opens_body(index) ? tokens_.after(index) : index;
    };
    for (std::size_t i = range.begin; i < range.end; i = std::max(i + 1, skip_body(i))) {
      if (!opens_body(i)) continue;
      may_choose = false;  // its own statements are sites, and sites do not nest
      nested_body(i);
    }
    list_.site = SwitchSite{role, tokens_[range.begin].offset, tokens_.text_of(range).size()};
    if (!may_choose || (role == Role::kCondition && binds_a_name(range))) list_.site.reset();
    mutate_expression(list_, range, skip_body);
    for (std::size_t i = range.begin; i < range.end; i = std::max(i + 1, skip_body(i))) {
      if (tokens_.is(i, "long") && tokens_.is(i - 1, "(") && tokens_.is(i + 1, ")"))
        list_.replace("narrower-type", {i, i + 1}, "int", {i - 1, tokens_.operand_end(i + 2)});
    }
  }

  MutationList& list_;
  const SourceTokens& tokens_;
  bool is_function_;
  std::set<std::string_view> case_labels_;
  std::set<std::string_view>
      unassigned_;  // locals and final fields that are declared with no value
};

}  // namespace

void mutate_java_source(MutationList& list, bool is_function) {
  JavaMutator(list, is_function).scope({0, list.tokens().size()});
}

}  // namespace judge::mutate
