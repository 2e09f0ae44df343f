#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/extract.hpp"
#include "base/files.hpp"
#include "language/language.hpp"

namespace judge::classroom {

/// A file, folder or archive that a student handed in.
struct SubmittedItem {
  fs::path path;
  std::string name;  // as the student called it; empty for a folder that is all the student's
  std::string shown_path;
  std::string upload;        // Canvas's number for it, which is greater for a later one
  bool is_late = false;      // as Canvas marks it
  std::size_t download = 0;  // among the class's, from the earliest on
};

/// Someone who has files in a class's download, before the roster says which student that is.
struct Submitter {
  std::string name;
  std::string site_id;  // Moodle's or Canvas's number for the student
  std::string key;      // tells it from the others, in any run
  std::string label;    // the folder's whole name, if `name` is only a part of it
  bool is_late = false;
  std::vector<SubmittedItem> items;
};

/// An entry of a folder. A link is never followed, so it is no folder.
struct FolderEntry {
  fs::path path;
  std::string name;  // readable
  bool is_folder = false;
};

/// A file or archive as Canvas has it, which adds -1 to a name that was uploaded before.
struct CanvasUpload {
  std::string number;
  std::string name;
  std::string plain_name;
};

[[nodiscard]] CanvasUpload upload_of(const SubmittedItem& item);

/// One of a student's files, however deep in folders and archives it lay.
struct SubmittedFile {
  std::string name;        // its path among the student's files
  std::string plain_name;  // the same without the number that Canvas may have added
  fs::path path;
  std::string shown_path;    // of the item that it is, or lies in
  std::string fault;         // why it cannot be read
  CanvasUpload upload;       // that it is, or lies in; empty if it is not from Canvas
  std::size_t download = 0;  // of the same
};

/// Reads students' folders and archives, unpacking those into a scratch folder. Thread-safe.
class Unpacker {
 public:
  /// `scratch` must be hidden from programs. Large files that are no sources stay packed, unless it
  /// `takes_outputs`.
  Unpacker(const language::Languages& languages, const fs::path& scratch,
           bool takes_outputs = false)
      : languages_(languages), folder_(scratch), takes_outputs_(takes_outputs) {}

  /// In natural order, without what tools leave behind. Throws InputError.
  [[nodiscard]] std::vector<FolderEntry> list(const fs::path& folder);

  /// What to do about the names listed so far that could not be decoded; empty if there are none.
  [[nodiscard]] std::string advice_on_names();

  /// Returns the folder that it is unpacked into. Throws InputError, which does not name the file.
  [[nodiscard]] fs::path unpack_class(const fs::path& archive);

  /// Nothing that a student can hand in makes it throw.
  [[nodiscard]] std::vector<SubmittedFile> files_of(const std::vector<SubmittedItem>& items);

  /// Whether it has the extension of a language's sources or headers.
  [[nodiscard]] bool is_code(const std::string& name) const;

  [[nodiscard]] fs::path new_folder();

 private:
  class Walk;

  fs::path unpack(const fs::path& archive, ExtractPolicy policy);
  [[nodiscard]] std::string damage_of(const fs::path& file);

  const language::Languages& languages_;
  TemporaryFolder folder_;
  bool takes_outputs_;
  std::atomic<std::size_t> folders_ = 0;
  std::mutex mutex_;
  Damage damage_;
  std::set<std::string> undecoded_;
};

}  // namespace judge::classroom
