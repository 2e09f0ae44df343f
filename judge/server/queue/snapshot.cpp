#include "server/queue/snapshot.hpp"

#include "base/hash.hpp"
#include "evaluate/data_files.hpp"
#include "formats/load.hpp"
#include "formats/package.hpp"
#include "server/queue/documents.hpp"

namespace judge {
namespace {

Data cached_file(const std::string& hash, const FileSource& source, Store& store) {
  const std::string key = sha256_hex("fetched " + hash);
  if (const auto known = recall_data(store, key)) return *known;
  const TemporaryFolder scratch(store.scratch());
  Data blob = Data(source(hash, scratch.path() / "file")).stored_in(store);
  if (blob.hash() != hash) {
    throw JudgeError(fmt::format(
        "the server's file {} is damaged; upload the problem again, or restart the server", hash));
  }
  remember_data(store, key, blob);
  return blob;
}

Problem lay_out(const std::string& revision, const FileSource& source, Store& store,
                const fs::path& folder) {
  const std::string list = cached_file(revision, source, store).read();
  for (const auto& [name, blob] : read_snapshot(list)) {
    const fs::path stored = cached_file(blob.hash, source, store).path();
    const fs::path path = path_within(folder, name, "the snapshot");
    fs::create_directories(path.parent_path());
    std::error_code has_no_links;
    fs::create_hard_link(stored, path, has_no_links);
    if (has_no_links) fs::copy_file(stored, path);
  }
  return load_problem(folder, Reach::kOwnFiles);
}

}  // namespace

std::string write_snapshot(const SnapshotFiles& files) {
  json_parts::Json list = json_parts::Json::array();
  for (const auto& [name, blob] : files)
    list.push_back({{"path", name}, {"hash", blob.hash}, {"size", blob.size}});
  return write_document({{"files", std::move(list)}});
}

SnapshotFiles read_snapshot(const std::string& list) {
  return read_document("snapshot", list, [](const json_parts::Json& snapshot) {
    SnapshotFiles files;
    for (const auto& file : snapshot.at("files"))
      files[file.at("path")] = Blob{file.at("hash"), file.at("size")};
    return files;
  });
}

ReadyProblem::ReadyProblem(const std::string& revision, const FileSource& source, Context& context)
    : folder(context.store.scratch()),
      problem(lay_out(revision, source, context.store, folder.path())),
      prepared(prepare(problem, context)),
      evaluator(prepared.judging, context) {}

}  // namespace judge
