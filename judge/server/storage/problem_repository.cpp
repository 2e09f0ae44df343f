#include "server/storage/problem_repository.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "server/queue/documents.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kEditionSize = 12;

ProblemRepository::Entry entry_for(ListedProblem problem) {
  const Json description = Json::parse(problem.description);
  for (const char* place : {"/name", "/statement/html", "/samples"}) {
    const Json trait = description.value(Json::json_pointer(place), Json());
    if (!trait.empty() && trait != Json("")) problem.traits.insert(sha256_hex(compact_json(trait)));
  }
  Json text = Json::array({problem.traits, problem.public_files});
  for (const char* key : {"limits", "function", "input_file", "output_file"})
    text.push_back(description.value(key, Json()));
  problem.edition = sha256_hex(compact_json(text)).substr(0, kEditionSize);
  return std::make_shared<const ListedProblem>(std::move(problem));
}

}  // namespace

ProblemRepository::ProblemRepository(Database& database, BlobStore& blobs)
    : database_(database), blobs_(blobs) {
  database_.read("SELECT id, revision, summary, description, public_files FROM problems", {},
                 [&](const SqlRow& row) {
                   problems_[row.text(0)] = entry_for({row.text(0), row.text(1), true, row.text(2),
                                                       row.text(3), Json::parse(row.text(4))});
                 });
}

ProblemRepository::Entry ProblemRepository::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = problems_.find(id);
  return found == problems_.end() ? nullptr : found->second;
}

std::string ProblemRepository::original_of(const ListedProblem& problem,
                                           const std::vector<std::string>& ids) const {
  for (const std::string& id : ids) {
    const Entry other = find(id);
    const auto is_shared = [&](const std::string& trait) { return other->traits.contains(trait); };
    if (other && std::ranges::any_of(problem.traits, is_shared)) return id;
  }
  return "";
}

std::vector<ProblemRepository::Entry> ProblemRepository::all() const {
  std::vector<Entry> entries;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& problem : problems_) entries.push_back(problem.second);
  }
  std::ranges::sort(entries, natural_less, &ListedProblem::id);
  return entries;
}

void ProblemRepository::put(ListedProblem problem) {
  const std::scoped_lock change(change_mutex_);
  blobs_.flush();
  if (problem.is_uploaded) {
    database_.write([&](SqlConnection& connection) {
      connection.run("INSERT OR REPLACE INTO problems VALUES (?, ?, ?, ?, ?)",
                     {problem.id, problem.revision, problem.summary, problem.description,
                      compact_json(problem.public_files)});
    });
  }
  const Entry entry = entry_for(std::move(problem));
  const std::scoped_lock lock(mutex_);
  problems_[entry->id] = entry;
}

void ProblemRepository::remove(const std::string& id) {
  const std::scoped_lock change(change_mutex_);
  database_.write([&](SqlConnection& connection) {
    connection.run("DELETE FROM problems WHERE id = ?", {id});
  });
  const std::scoped_lock lock(mutex_);
  problems_.erase(id);
}

}  // namespace judge::server
