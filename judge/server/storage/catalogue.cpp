#include "server/storage/catalogue.hpp"

#include "base/text.hpp"
#include "server/queue/documents.hpp"

namespace judge {

Catalogue::Catalogue(Database& database, Vault& vault) : database_(database), vault_(vault) {
  database_.read("SELECT id, revision, summary, description, public_files FROM problems", {},
                 [&](const SqlRow& row) {
                   problems_[row.text(0)] = std::make_shared<const ListedProblem>(
                       ListedProblem{row.text(0), row.text(1), true, row.text(2), row.text(3),
                                     json_parts::Json::parse(row.text(4))});
                 });
}

Catalogue::Entry Catalogue::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = problems_.find(id);
  return found == problems_.end() ? nullptr : found->second;
}

std::vector<Catalogue::Entry> Catalogue::all() const {
  std::vector<Entry> entries;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& problem : problems_) entries.push_back(problem.second);
  }
  std::ranges::sort(entries, natural_less, &ListedProblem::id);
  return entries;
}

void Catalogue::put(ListedProblem problem) {
  const std::scoped_lock change(change_mutex_);
  vault_.flush();
  if (problem.is_uploaded) {
    database_.write([&](SqlConnection& connection) {
      connection.run("INSERT OR REPLACE INTO problems VALUES (?, ?, ?, ?, ?)",
                     {problem.id, problem.revision, problem.summary, problem.description,
                      compact_json(problem.public_files)});
    });
  }
  const Entry entry = std::make_shared<const ListedProblem>(std::move(problem));
  const std::scoped_lock lock(mutex_);
  problems_[entry->id] = entry;
}

void Catalogue::remove(const std::string& id) {
  const std::scoped_lock change(change_mutex_);
  database_.write([&](SqlConnection& connection) {
    connection.run("DELETE FROM problems WHERE id = ?", {id});
  });
  const std::scoped_lock lock(mutex_);
  problems_.erase(id);
}

}  // namespace judge
