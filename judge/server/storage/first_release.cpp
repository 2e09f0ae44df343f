#include "server/storage/first_release.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/encoding.hpp"
#include "language/collect.hpp"
#include "server/queue/job.hpp"
#include "server/queue/snapshot.hpp"

namespace judge {
namespace {

/// The first release asked iconv, whose names and tables differ from ICU's.
std::optional<std::string> convert_with_iconv(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(4 * bytes.size(), '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  text.resize(text.size() - output_left);
  return input_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string first_release_text(std::string bytes, const Language* language) {
  std::string declared = language == nullptr ? "" : declared_encoding(bytes, *language);
  if (bytes.starts_with(kUtf8Bom)) bytes.erase(0, kUtf8Bom.size());
  if (has_utf16_bom(bytes)) declared = "UTF-16";
  for (const std::string& encoding : {declared, {"CP949"}, {"CP1252"}, {"ISO-8859-1"}}) {
    if (encoding.empty()) continue;
    if (auto text = convert_with_iconv(bytes, encoding)) return std::move(*text);
  }
  return bytes;
}

void upgrade_orders(SqlConnection& connection, const Languages& languages) {
  std::vector<std::int64_t> serials;
  connection.run("SELECT serial FROM submissions WHERE kind = 'grade'", {},
                 [&](const SqlRow& row) { serials.push_back(row.integer(0)); });
  for (const std::int64_t serial : serials) {
    GradeOrder order;
    connection.run("SELECT document FROM orders WHERE submission = ?", {serial},
                   [&](const SqlRow& row) { order = grade_order_from(row.text(0)); });
    if (is_utf8(order.source)) continue;
    const auto found = std::ranges::find(languages.all(), order.language, &Language::id);
    order.text =
        first_release_text(order.source, found == languages.all().end() ? nullptr : &*found);
    connection.run("UPDATE orders SET document = ? WHERE submission = ?",
                   {to_json_text(order), serial});
  }
}

/// Returns the hash of a snapshot with its text in UTF-8, unless this one has that. The problem's
/// own programs were stored decoded.
std::optional<std::string> upgrade_snapshot(const std::string& revision, Vault& vault,
                                            const Languages& languages) {
  // A lost file is reported by the jobs that need it, and must not keep the server from starting.
  if (!vault.find(revision)) return std::nullopt;
  SnapshotFiles files = read_snapshot(read_whole(vault.open(revision)));
  bool has_changed = false;
  for (auto& [name, blob] : files) {
    const Language* language =
        name.starts_with("include/") ? language_of_included(name, languages) : nullptr;
    if ((language == nullptr && name != "judge.yaml") || !vault.find(blob.hash)) continue;
    const std::string bytes = read_whole(vault.open(blob.hash));
    if (is_utf8(bytes)) continue;
    blob = vault.put(memory_file(first_release_text(bytes, language)));
    has_changed = true;
  }
  if (!has_changed) return std::nullopt;
  return vault.put(memory_file(write_snapshot(files))).hash;
}

}  // namespace

void upgrade_first_release_text(Database& database, Vault& vault, const Languages& languages) {
  database.write([&](SqlConnection& connection) {
    if (connection.run("DELETE FROM pending_upgrades WHERE name = 'text'") == 0) return;
    upgrade_orders(connection, languages);
    std::vector<std::string> revisions;
    connection.run(
        "SELECT revision FROM problems UNION"
        " SELECT revision FROM submissions WHERE status <> 'finished'",
        {}, [&](const SqlRow& row) { revisions.push_back(row.text(0)); });
    for (const std::string& revision : revisions) {
      if (const auto upgraded = upgrade_snapshot(revision, vault, languages))
        connection.run("INSERT INTO upgraded_snapshots VALUES (?, ?)", {revision, *upgraded});
    }
    vault.flush();
  });
}

}  // namespace judge
