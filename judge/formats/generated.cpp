#include "formats/generated.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/package_files.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

std::string hash_of_data(const Problem& problem, const DataSource& source) {
  if (const auto* text = std::get_if<InlineText>(&source)) return sha256_hex(text->text);
  const fs::path& path = std::get<DataFile>(source).path;
  Hasher hasher;
  const Fd file = open_user_file(problem.origin.files->admit(path));
  with_place(path, [&] {
    normalise_data(file, [&](std::string_view chunk) { hasher.add_bytes(chunk); });
  });
  return hasher.finish_hex();
}

}  // namespace

std::vector<std::string> with_testlib_seed(std::vector<std::string> arguments) {
  arguments.emplace_back("{seed}");
  return arguments;
}

void add_named_files(const Problem& problem, const fs::path& folder, GeneratorCall& call) {
  for (const std::string& word : call.arguments) {
    const fs::path name = fs::path(word).lexically_normal();
    std::error_code missing;
    if (name.is_relative() && !is_within(name, "..") && fs::is_regular_file(folder / name, missing))
      call.files[name] = problem.origin.files->admit(folder / name);
  }
}

void use_built_files(const Problem& problem, Test& test, const fs::path& input,
                     const fs::path& answer) {
  if (!is_there(input)) return;
  if (const auto* call = std::get_if<GeneratorCall>(&test.input)) {
    test.made_by = *call;
  } else if (hash_of_data(problem, test.input) != hash_of_data(problem, DataFile{input})) {
    return;
  }
  test.input = DataFile{input};
  const bool is_stated = test.answer && !std::holds_alternative<GeneratorCall>(*test.answer);
  if (!is_stated && is_there(answer)) test.answer = DataFile{answer};
}

std::vector<ListedLine> read_listed_lines(const Problem& problem, const fs::path& file) {
  std::vector<ListedLine> lines;
  std::size_t number = 0;
  for (const std::string& line :
       split(read_text_file(problem.origin.files->admit(file), 16 * kMiB), '\n')) {
    ++number;
    if (!trim(line).empty())
      lines.push_back(
          {std::string(trim(line)), fmt::format("{}:{}", file.string(), number), number});
  }
  return lines;
}

std::string with_line_after(const fs::path& file, std::size_t number, const std::string& line) {
  std::string bytes = read_user_file(file, 16 * kMiB);
  if (has_utf16_bom(bytes))
    throw InputError(file.string() + " is in UTF-16; save it as UTF-8, or add the test by hand");
  const std::string line_end = bytes.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  if (!bytes.empty() && !bytes.ends_with('\n')) bytes += line_end;
  std::size_t at = 0;
  for (; number > 0 && at < bytes.size(); --number) at = bytes.find('\n', at) + 1;
  return bytes.insert(at, line + line_end);
}

}  // namespace judge::formats
