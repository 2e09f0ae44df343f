#include "language/executable.hpp"

#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "sandbox/view.hpp"

namespace judge::language {
namespace {

template <typename Record>
Record record_in(const Fd& file, std::uint64_t offset) {
  Record record{};
  if (offset < size_of(file))
    read_at(file, offset, reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

std::optional<Elf64_Phdr> find_segment(const Fd& file, const Elf64_Ehdr& header, Elf64_Word type) {
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_in<Elf64_Phdr>(file, header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type == type) return segment;
  }
  return std::nullopt;
}

/// The dynamic loader that a program names, which its source can choose.
std::string loader_in(const Fd& file, const Elf64_Phdr& segment) {
  if (segment.p_filesz > PATH_MAX || segment.p_offset >= size_of(file)) return "";
  std::string path(segment.p_filesz, '\0');
  read_at(file, segment.p_offset, path.data(), path.size());
  return path.ends_with('\0') ? path.substr(0, path.find('\0')) : "";
}

/// Free Pascal gives a library an entry point, so only its dynamic section tells it from a static
/// position-independent program.
bool is_shared_library(const Fd& file, const Elf64_Ehdr& header) {
  constexpr std::size_t kMostEntries = 100;
  const std::optional<Elf64_Phdr> dynamic = find_segment(file, header, PT_DYNAMIC);
  for (std::size_t i = 0; dynamic && i < kMostEntries; ++i) {
    const auto tag = record_in<Elf64_Dyn>(file, dynamic->p_offset + i * sizeof(Elf64_Dyn)).d_tag;
    if (tag == DT_NULL) break;
    if (tag == DT_SONAME || tag == DT_NEEDED) return true;
  }
  return false;
}

bool is_usable_loader(const fs::path& loader, const sandbox::View& view) {
  const auto shows = [&](const std::string& folder) { return is_within(loader, folder); };
  std::error_code ignored;
  return (sandbox::is_system_path(loader) || std::ranges::any_of(view.visible, shows)) &&
         loader == loader.lexically_normal() && fs::is_regular_file(loader, ignored) &&
         access(loader.c_str(), R_OK | X_OK) == 0 &&
         read_start(open_file(loader), SELFMAG) == ELFMAG;
}

}  // namespace

bool can_be_started(const fs::path& file, const sandbox::View& view) {
  if (!is_there(file)) return false;
  const Fd program = open_file(file);
  const std::string magic = read_start(program, SELFMAG);
  if (magic != ELFMAG) return magic.starts_with("#!");
  const auto header = record_in<Elf64_Ehdr>(program, 0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64) return true;
  if (header.e_entry == 0) return false;
  const std::optional<Elf64_Phdr> loader = find_segment(program, header, PT_INTERP);
  return loader ? is_usable_loader(loader_in(program, *loader), view)
                : !is_shared_library(program, header);
}

}  // namespace judge::language
