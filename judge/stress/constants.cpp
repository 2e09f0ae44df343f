#include "stress/constants.hpp"

#include <cmath>
#include <cstdlib>
#include <set>
#include <span>

#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::stress {
namespace {

constexpr std::size_t kMostConstants = 40;
constexpr std::size_t kLongestLiteral = 24;
constexpr Bytes kLargestScanned = 100 * kKiB;  // a larger file is a library

/// Folds arithmetic on literals. It ignores brackets, which seldom change such a constant.
class ConstantFolder {
 public:
  explicit ConstantFolder(std::span<const language::CodeToken> tokens) : rest_(tokens) {}

  std::vector<long double> fold_all() {
    std::vector<long double> values;
    while (!rest_.empty()) {
      if (!is_number(0)) {
        rest_ = rest_.subspan(1);
        continue;
      }
      long double value = product();
      for (bool adds = false; (adds = take("+")) || take("-");)
        value += adds ? product() : -product();
      values.push_back(value);
    }
    return values;
  }

 private:
  [[nodiscard]] bool is_number(std::size_t at) const {
    return at < rest_.size() && rest_[at].kind == language::CodeToken::Kind::kNumber;
  }

  /// The operator, if a number follows it.
  bool take(std::string_view marks) {
    std::size_t at = 0;
    while (at < rest_.size() && rest_[at].text == ")") ++at;
    for (const char& mark : marks) {
      if (at == rest_.size() || rest_[at++].text != std::string_view(&mark, 1)) return false;
    }
    if (!is_number(at)) return false;
    rest_ = rest_.subspan(at);
    return true;
  }

  std::string digits() {
    std::string text(rest_[0].text);
    std::erase_if(text, [](char symbol) { return symbol == '_' || symbol == '\''; });
    rest_ = rest_.subspan(1);
    return text;
  }

  long double literal() {
    std::string text = digits();
    if (take(".")) text += '.' + digits();
    if (lower_case(text.back()) == 'e' && take("-")) text += '-' + digits();
    return std::strtold(text.c_str(), nullptr);
  }

  long double power() {
    const long double base = literal();
    if (take("**")) return std::pow(base, literal());
    return take("<<") ? base * std::exp2(literal()) : base;
  }

  long double product() {
    long double value = power();
    while (take("*")) value *= power();
    return value;
  }

  std::span<const language::CodeToken> rest_;
};

}  // namespace

input::Dictionary constants_in(std::string_view source, language::Syntax syntax) {
  const std::vector<language::CodeToken> tokens = language::scan_code(source, syntax);
  input::Dictionary dictionary;
  for (const long double value : ConstantFolder(tokens).fold_all()) {
    if (value > 2 && value <= input::kMostInt && value == std::floor(value))
      dictionary.numbers.push_back(static_cast<input::Int>(value));
  }
  for (const language::CodeToken& token : tokens) {
    const std::size_t size = token.text.size();
    if (token.kind == language::CodeToken::Kind::kString && size > 3 && size <= kLongestLiteral &&
        token.text.find_first_of("%\\") == std::string::npos)
      dictionary.words.push_back(characters_of(token.text.substr(1, size - 2)));
  }
  return dictionary;
}

void add_constants(const language::Program& program, input::Dictionary& dictionary) {
  std::set<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(program.folder()) / "src")) {
    if (entry.is_regular_file() && entry.file_size() <= kLargestScanned &&
        !lower_case(entry.path().filename().native()).starts_with("judge"))
      files.insert(entry.path());
  }
  const auto add = [](auto& known, const auto& more) {
    const std::size_t most = known.size() + kMostConstants;
    for (const auto& constant : more) {
      if (known.size() < most && std::ranges::count(known, constant) == 0)
        known.push_back(constant);
    }
  };
  for (const fs::path& file : files) {
    const input::Dictionary found =
        constants_in(read_whole(open_file(file)), language::syntax_of(file.native()));
    add(dictionary.numbers, found.numbers);
    add(dictionary.words, found.words);
  }
}

}  // namespace judge::stress
