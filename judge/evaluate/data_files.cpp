#include "evaluate/data_files.hpp"

#include <sys/stat.h>

#include <ctime>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/serialise.hpp"
#include "base/text.hpp"

namespace judge::evaluate {
namespace {

/// Names this state of the file, if that is safe and worth a note in the store.
std::optional<std::string> stamp_of(const Fd& file, bool binary) {
  struct stat status {};
  checked(fstat(file.get(), &status), "examine a data file");
  // A file changed just now could change again within one tick of its file system's clock.
  const bool is_settled = status.st_ctim.tv_sec + 2 < std::time(nullptr);
  if (!is_settled || static_cast<Bytes>(status.st_size) < 256 * kKiB) return std::nullopt;
  return digest_of(status.st_dev, status.st_ino, status.st_size, status.st_mtim, status.st_ctim,
                   binary);
}

}  // namespace

void remember_data(Store& store, const std::string& key, const execute::Data& stored) {
  store.remember(key, serialise(stored));
}

std::optional<execute::Data> recall_data(Store& store, const std::string& key) {
  const std::optional<Blob> blob = deserialise<Blob>(store.recall(key).value_or(""));
  if (!blob || !store.holds(*blob)) return std::nullopt;
  return execute::Data(store, *blob);
}

execute::Data with_whole_lines(const execute::Data& text, Store& store) {
  return {
      store, store.put([&](const ChunkSink& sink) {
        char last = '\n';
        text.copy_to([&](std::string_view chunk) {
          if (chunk.empty()) return;
          const bool is_split = std::exchange(last, chunk.back()) == '\r' && chunk[0] == '\n';
          sink(replace_all(replace_all(chunk.substr(is_split ? 1 : 0), "\r\n", "\n"), "\r", "\n"));
        });
        if (last != '\n' && last != '\r') sink("\n");
      })};
}

execute::Data import_data_file(const DataFile& file, Store& store) {
  if (file.ends_line)
    return with_whole_lines(import_data_file({file.path, file.binary}, store), store);
  const Fd opened = open_user_file(file.path);
  const std::optional<std::string> stamp = stamp_of(opened, file.binary);
  if (auto known = stamp ? recall_data(store, *stamp) : std::nullopt) return std::move(*known);
  try {
    execute::Data data(store, store.put([&](const ChunkSink& sink) {
      file.binary ? for_each_chunk(opened, sink) : normalise_data(opened, sink);
    }));
    if (stamp) remember_data(store, *stamp, data);
    return data;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", file.path.string(), error.what()));
  }
}

}  // namespace judge::evaluate
