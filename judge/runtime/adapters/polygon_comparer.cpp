// Compares an output with the answer as judge's built-in comparers do, as a checker for Polygon.
// Arguments: INPUT OUTPUT ANSWER.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <limits>
#include <string>
#include <vector>

// Judges that take Polygon's packages bring a testlib.h of their own, with their own exit codes.
#if __has_include("testlib.h")
#define JUDGE_HAS_TESTLIB
#include "testlib.h"
#endif

namespace {

struct Settings {
  // tokens, lines, exact or unordered-lines. With an interactor also "points", which is what it
  // wrote, or "interactor": tokens, unless the answer is empty.
  std::string kind = "tokens";
  std::string spacing = "free";  // or line-breaks, every-line-break or exact
  bool ignores_case = false;
  // Each is negative if it is not set.
  long double tolerance = -1;
  long double absolute = -1;
  long double relative = -1;
};

const Settings kSettings{};

#ifdef JUDGE_HAS_TESTLIB
std::string read_all(InStream& stream) {
  std::string text;
  while (!stream.eof()) text += stream.readChar();
  return text;
}

[[noreturn]] void finish(bool is_accepted, const std::string& message) {
  quit(is_accepted ? _ok : _wa, message);
}

[[noreturn]] void finish_with_points(double points) {
  quitp(points);
}
#else
std::string read_all(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
}

[[noreturn]] void finish(bool is_accepted, const std::string& message) {
  std::fprintf(stderr, "%s %s\n", is_accepted ? "ok" : "wrong answer", message.c_str());
  std::exit(is_accepted ? 0 : 1);
}

[[noreturn]] void finish_with_points(double points) {
  std::fprintf(stderr, "points %.10f\n", points);
  std::exit(7);
}
#endif

bool is_gap(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines(1);
  for (const char byte : text + '\n') {
    if (byte != '\n') {
      lines.back() += byte;
      continue;
    }
    while (!lines.back().empty() && is_gap(lines.back().back())) lines.back().pop_back();
    lines.emplace_back();
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  if (kSettings.kind == "lines") return lines;
  lines.erase(std::remove(lines.begin(), lines.end(), ""), lines.end());
  std::sort(lines.begin(), lines.end());
  return lines;
}

/// The tokens, with as much of each gap between them as matters.
std::vector<std::string> tokens_of(const std::string& text) {
  std::vector<std::string> tokens;
  for (auto start = text.begin(); start != text.end();) {
    const bool is_token = !is_gap(*start);
    const auto end =
        std::find_if(start, text.end(), [&](char byte) { return is_gap(byte) == is_token; });
    if (is_token || kSettings.spacing == "exact") {
      tokens.emplace_back(start, end);
    } else if (kSettings.spacing == "line-breaks" && !tokens.empty() && end != text.end() &&
               std::count(start, end, '\n') > 0) {
      tokens.emplace_back("\n");
    } else if (kSettings.spacing == "every-line-break" && end != text.end()) {
      tokens.insert(tokens.end(), static_cast<std::size_t>(std::count(start, end, '\n')), "\n");
    }
    start = end;
  }
  return tokens;
}

std::vector<std::string> pieces_of(std::string text) {
  if (kSettings.kind == "exact") return {text};
  if (text.compare(0, 3, "\xef\xbb\xbf") == 0) text.erase(0, 3);
  for (char& byte : text) {
    if (kSettings.ignores_case && byte >= 'A' && byte <= 'Z')
      byte = static_cast<char>(byte - 'A' + 'a');
  }
  return kSettings.kind.find("lines") == std::string::npos ? tokens_of(text) : lines_of(text);
}

/// Only decimal numbers count: no inf, nan or 0x1.
bool read_number(const std::string& token, long double& number) {
  char* end = nullptr;
  number = std::strtold(token.c_str(), &end);
  return !token.empty() && token.find_first_not_of("0123456789+-.eE") == std::string::npos &&
         *end == '\0' && std::isfinite(number);
}

/// Equal for numbers of equal value, however long they are.
std::string significant_digits(const std::string& number) {
  std::string digits;
  for (const char byte : number.substr(0, number.find_first_of("eE"))) {
    if (byte >= (digits.empty() ? '1' : '0')) digits += byte;
  }
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

bool pieces_match(const std::string& answer, const std::string& output) {
  if (answer == output) return true;
  long double expected = 0;
  long double got = 0;
  if (std::max({kSettings.tolerance, kSettings.absolute, kSettings.relative}) < 0 ||
      !read_number(answer, expected) || !read_number(output, got))
    return false;
  if (kSettings.tolerance >= 0 && answer.find_first_of(".eE") == std::string::npos)
    return expected == got && significant_digits(answer) == significant_digits(output);
  const long double size = std::abs(expected);
  const long double allowed = kSettings.tolerance >= 0
                                  ? kSettings.tolerance * std::max(1.0L, size)
                                  : std::max({0.0L, kSettings.absolute, kSettings.relative * size});
  // A value right on the bound can land just past it in binary.
  const long double rounding = allowed * std::numeric_limits<double>::epsilon() +
                               2 * size * std::numeric_limits<long double>::epsilon();
  return std::abs(got - expected) <= allowed + rounding;
}

[[noreturn]] void compare(const std::string& answer, const std::string& output) {
  if (kSettings.kind == "points" && !output.empty())
    finish_with_points(std::strtod(output.c_str(), nullptr));
  if (kSettings.kind == "points" || (kSettings.kind == "interactor" && answer.empty()))
    finish(true, "the interactor accepts");
  const std::vector<std::string> expected = pieces_of(answer);
  const std::vector<std::string> got = pieces_of(output);
  for (std::size_t i = 0; i < std::min(expected.size(), got.size()); ++i) {
    if (!pieces_match(expected[i], got[i]))
      finish(false, "expected " + expected[i].substr(0, 60) + ", got " + got[i].substr(0, 60));
  }
  if (got.size() != expected.size())
    finish(false,
           got.size() < expected.size() ? "the output is too short" : "the output is too long");
  finish(true, "it matches the answer");
}

}  // namespace

int main(int count, char** words) {
#ifdef JUDGE_HAS_TESTLIB
  registerTestlibCmd(count, words);
  compare(read_all(ans), read_all(ouf));
#else
  if (count < 4) return 3;
  compare(read_all(words[3]), read_all(words[2]));
#endif
}
