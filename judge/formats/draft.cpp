#include "formats/draft.hpp"

#include <unistd.h>

#include <cctype>

#include <fmt/format.h>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/folder_tree.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace judge::formats {
namespace {

fs::path checked_place(const fs::path& given) {
  fs::path place = fs::weakly_canonical(fs::absolute(given.empty() ? "." : given));
  if (!place.has_filename()) place = place.parent_path();
  if (fs::exists(place) && (!fs::is_directory(place) || !fs::is_empty(place))) {
    throw InputError(
        fmt::format("{} exists already; give a new name, or remove it first", given.string()));
  }
  if (!fs::exists(place) && !is_archive_name(place) &&
      is_one_of(lower_case(place.extension().string()), ".7z .rar .gz .xz .bz2 .zst")) {
    throw InputError(fmt::format(
        "cannot write {}; an archive must end in .zip, .kpp, .tar or .tar.gz", given.string()));
  }
  std::error_code error;
  fs::create_directories(place.parent_path(), error);
  if (error || access((fs::exists(place) ? place : place.parent_path()).c_str(), W_OK | X_OK) < 0) {
    throw InputError(
        fmt::format("cannot write {}; choose a folder that you can write to", given.string()));
  }
  return place;
}

}  // namespace

Draft::Draft(const fs::path& place)
    : place_(checked_place(place)),
      scratch_(
          std::make_shared<TemporaryFolder>(fs::exists(place_) ? place_ : place_.parent_path())),
      top_(scratch_->path() / "problem") {
  fs::create_directory(top_);
}

Draft Draft::within(const fs::path& folder) const {
  Draft part = *this;
  if (!folder.empty()) part.top_ /= folder;
  return part;
}

fs::path Draft::prepare(const fs::path& name) const {
  throw_if_interrupted();
  fs::path path = top_ / name;
  fs::create_directories(path.parent_path());
  return path;
}

void Draft::write(const fs::path& name, std::string_view text, bool is_executable) const {
  write_all(create_file(prepare(name), is_executable ? 0755 : 0644), text, name.native());
}

void Draft::copy(const fs::path& name, const fs::path& original) const {
  fs::remove(prepare(name));  // it may be such a link, whose original must not be written
  const Fd file = create_file(prepare(name), 0644);
  for_each_chunk(open_user_file(original),
                 [&](std::string_view chunk) { write_all(file, chunk, name.native()); });
}

void Draft::link(const fs::path& name, const fs::path& original) const {
  fs::create_symlink(original.lexically_relative(name.parent_path()), prepare(name));
}

fs::path Draft::free_name(const fs::path& folder, const fs::path& name) const {
  const fs::path plain = plain_name(name.string());
  fs::path free = folder / plain;
  for (int number = 2; fs::exists(top_ / free); ++number)
    free =
        folder / fmt::format("{}-{}{}", plain.stem().string(), number, plain.extension().string());
  return free;
}

void Draft::publish(const FileWriter& writer) const {
  std::vector<std::pair<fs::path, fs::path>> moves{{top_, place_}};
  std::vector<fs::path> created;
  if (!fs::exists(place_) && is_archive_name(place_)) {
    moves[0].first = scratch_->path() / "archive" += place_.filename();
    pack_archive(top_, moves[0].first);
    remove_tree(top_);
    created.push_back(place_);
  } else {
    for (const fs::path& path : fs::recursive_directory_iterator(top_)) {
      if (!fs::is_directory(path)) created.push_back(place_ / path.lexically_relative(top_));
    }
  }
  if (fs::exists(place_)) {
    // A shell may be standing in that folder, so it is filled and not replaced.
    moves.clear();
    for (const fs::path& entry : fs::directory_iterator(top_))
      moves.emplace_back(entry, place_ / entry.filename());
  }
  for (const auto& [from, to] : moves) fs::rename(from, to);
  try {
    writer.require_harmless(created);
  } catch (const InputError&) {
    for (const auto& [from, to] : moves) fs::rename(to, from);
    throw;
  }
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char byte : name) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
                          (!plain.empty() && (byte == '.' || byte == '-' || byte == '+'));
    if (is_plain || !plain.ends_with('_')) plain += is_plain ? byte : '_';
  }
  return plain;
}

}  // namespace judge::formats
