#include "support/scratch.hpp"

#include <iconv.h>

#include "base/error.hpp"

namespace judge::test {

fs::path judge_binary() {
  return JUDGE_BINARY;
}

fs::path source_folder() {
  return JUDGE_SOURCE;
}

Scratch::Scratch() : folder_(fs::canonical(fs::temp_directory_path())) {
  fs::permissions(path(), fs::perms::all);
}

fs::path Scratch::write(const fs::path& name, std::string_view content, mode_t mode) const {
  fs::path file = path() / name;
  create_readable_folders(file.parent_path());
  judge::write_all(create_file(file, mode), content, file.native());
  return file;
}

void Scratch::write_all(const fs::path& folder, const Files& files) const {
  for (const auto& [name, content] : files) write(folder / name, content);
}

std::string Scratch::read(const fs::path& name) const {
  return read_whole(open_file(path() / name));
}

std::string encode(std::string text, const char* encoding) {
  iconv_t converter = iconv_open(encoding, "UTF-8");
  std::string encoded(4 * text.size() + 4, '\0');
  char* input = text.data();
  char* output = encoded.data();
  std::size_t input_left = text.size();
  std::size_t output_left = encoded.size();
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  if (input_left > 0) throw_system_error("encode a test's text");
  encoded.resize(encoded.size() - output_left);
  return encoded;
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  repeated.reserve(text.size() * times);
  for (std::size_t i = 0; i < times; ++i) repeated += text;
  return repeated;
}

}  // namespace judge::test
