#include "classroom/unpacker.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "classroom/names.hpp"
#include "language/outputs.hpp"

namespace judge::classroom {
namespace {

// The limits for one student.
constexpr std::size_t kMostSubmittedFiles = 5000;
constexpr int kMostFolderDepth = 32;
constexpr int kMostArchiveDepth = 4;
constexpr std::size_t kMostArchives = 32;

/// An editor makes it, and beginners save their programs in it.
constexpr auto kEnvironmentFolder = "venv";

/// "Main-2.java" was "Main.java". From the eighth upload of a name on, Canvas adds a UUID instead.
std::string without_number(const std::string& name) {
  constexpr std::string_view kUuid = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const std::string stem = stem_of(name);
  const auto fits = [](char byte, char form) {
    return form == 'x' ? is_digit(byte) || (byte >= 'a' && byte <= 'f') : byte == form;
  };
  const bool has_uuid = stem.size() > kUuid.size() &&
                        std::ranges::equal(stem.substr(stem.size() - kUuid.size()), kUuid, fits);
  const std::size_t dash =
      has_uuid ? stem.size() - kUuid.size() : stem.find_last_not_of("0123456789");
  if (dash == std::string::npos || dash == 0 || stem[dash] != '-' || dash + 1 == stem.size())
    return name;
  return stem.substr(0, dash) + name.substr(stem.size());
}

std::string below(const std::string& folder, const std::string& name) {
  return folder.empty() ? name : folder + '/' + name;
}

}  // namespace

CanvasUpload upload_of(const SubmittedItem& item) {
  const fs::path name = item.name;
  return {item.upload, name, name.parent_path() / without_number(name.filename())};
}

class Unpacker::Walk {
 public:
  explicit Walk(Unpacker& unpacker) : unpacker_(unpacker) {}

  void add(const SubmittedItem& item) {
    shown_path_ = item.shown_path;
    const std::size_t before = files_.size();
    visit(item.path, item.name, 0, 0);
    for (SubmittedFile& file : std::span(files_).subspan(before)) file.download = item.download;
    if (item.upload.empty()) return;
    const fs::path name = item.name;
    const CanvasUpload upload = upload_of(item);
    // What an archive holds lies in a folder of its name.
    const auto folder_of = [](const fs::path& path) {
      return (path.parent_path() / stem_of(path.filename())).native();
    };
    const std::string folder = folder_of(name);
    for (SubmittedFile& file : std::span(files_).subspan(before)) {
      file.upload = upload;
      if (file.name.starts_with(folder))
        file.plain_name = folder_of(upload.plain_name) + file.name.substr(folder.size());
    }
  }

  std::vector<SubmittedFile> take() {
    if (files_.size() <= kMostSubmittedFiles) return std::move(files_);
    return {{.shown_path = shown_path_,
             .fault = fmt::format("it holds more than {} files", kMostSubmittedFiles)}};
  }

 private:
  void visit(const fs::path& path, const std::string& name, int depth, int archive_depth) {
    throw_if_interrupted();
    if (files_.size() > kMostSubmittedFiles) return;
    std::string fault = unpacker_.damage_of(path);
    try {
      if (fault.empty() && enter(path, name, depth, archive_depth)) return;
    } catch (const InputError& error) {
      fault = error.what();
    }
    files_.push_back({name, name, path, shown_path_, std::move(fault)});
  }

  /// Returns false for a plain file.
  bool enter(const fs::path& path, const std::string& name, int depth, int archive_depth) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (error) throw InputError(error.message());
    if (fs::is_regular_file(status) && !is_packed(name)) return false;
    if (!fs::is_regular_file(status) && !fs::is_directory(status))
      throw InputError("it is a link or a special file, and those are not followed");
    if (depth == kMostFolderDepth)
      throw InputError(fmt::format("it lies more than {} folders deep", kMostFolderDepth));
    if (fs::is_directory(status)) {
      for (const FolderEntry& entry : unpacker_.list(path))
        visit(entry.path, below(name, entry.name), depth + 1, archive_depth);
      if (is_there(path / kEnvironmentFolder)) {
        const std::string folder = below(name, kEnvironmentFolder) + '/';
        files_.push_back({folder, folder, {}, shown_path_});
      }
      return true;
    }
    if (archive_depth == kMostArchiveDepth || ++archives_ > kMostArchives) {
      throw InputError(fmt::format("only {} archives are opened, up to {} deep", kMostArchives,
                                   kMostArchiveDepth));
    }
    const fs::path folder = unpacker_.unpack(
        path, {.most_bytes = 64 * kMiB, .most_file_bytes = 64 * kMiB, .most_entries = 100'000});
    const fs::path own = name;
    const std::string stem = stem_of(own.filename());
    visit(folder, own.parent_path() / (stem.starts_with('.') ? '_' + stem : stem), depth + 1,
          archive_depth + 1);
    return true;
  }

  Unpacker& unpacker_;
  std::string shown_path_;
  std::vector<SubmittedFile> files_;
  std::size_t archives_ = 0;
};

std::vector<FolderEntry> Unpacker::list(const fs::path& folder) {
  std::vector<FolderEntry> entries;
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      std::string name = readable_name(entry.path().filename().native());
      if (!is_tool_output(name))
        entries.push_back(
            {entry.path(), std::move(name), !entry.is_symlink() && entry.is_directory()});
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.code().message());
  }
  std::ranges::sort(entries, natural_less, &FolderEntry::name);
  const std::scoped_lock lock(mutex_);
  for (const FolderEntry& entry : entries) {
    if (entry.name.find("\\x") != std::string::npos) undecoded_.insert(entry.name);
  }
  return entries;
}

std::string Unpacker::advice_on_names() {
  const std::scoped_lock lock(mutex_);
  if (undecoded_.empty()) return "";
  return fmt::format(
      "some file names are not UTF-8 ({}); name their encoding, as in --encoding cp949 or "
      "--encoding cp437",
      list_some({undecoded_.begin(), undecoded_.end()}));
}

fs::path Unpacker::unpack_class(const fs::path& archive) {
  if (const std::string fault = damage_of(archive); !fault.empty()) throw InputError(fault);
  return unpack(archive,
                {.most_bytes = 4 * kGiB, .most_file_bytes = kGiB, .most_entries = 1'000'000});
}

fs::path Unpacker::unpack(const fs::path& archive, ExtractPolicy policy) {
  using Take = ExtractPolicy::Take;
  policy.is_lenient = true;
  policy.take = [&](const std::string& name, std::optional<Bytes> size) {
    if (is_tool_output(name))
      return name == ".git" || name == kEnvironmentFolder ? Take::kName : Take::kNothing;
    const bool is_taken = !size || is_code(name) || is_packed(name) || may_be_source(name, *size) ||
                          (takes_outputs_ && language::may_be_output(name));
    return is_taken ? Take::kContent : Take::kName;
  };
  fs::path folder = new_folder();
  try {
    Damage damage = extract_archive(archive, folder, policy);
    const std::scoped_lock lock(mutex_);
    damage_.merge(damage);
  } catch (const InputError& error) {
    fs::remove_all(folder);
    throw InputError(fmt::format("it cannot be unpacked ({})", error.what()));
  }
  return folder;
}

std::vector<SubmittedFile> Unpacker::files_of(const std::vector<SubmittedItem>& items) {
  Walk walk(*this);
  for (const SubmittedItem& item : items) walk.add(item);
  return walk.take();
}

bool Unpacker::is_code(const std::string& name) const {
  return std::ranges::any_of(languages_.all(), [&](const language::Language& language) {
    return language.is_source(name) || language.is_header(name);
  });
}

fs::path Unpacker::new_folder() {
  fs::path folder = folder_.path() / std::to_string(folders_++);
  fs::create_directory(folder);
  return folder;
}

std::string Unpacker::damage_of(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  const auto found = damage_.find(file);
  return found == damage_.end() ? "" : found->second;
}

}  // namespace judge::classroom
