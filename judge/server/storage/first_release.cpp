#include "server/storage/first_release.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/package.hpp"
#include "language/collect.hpp"
#include "server/queue/documents.hpp"
#include "server/queue/job.hpp"
#include "server/queue/problem_document.hpp"

namespace judge::server {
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

std::string first_release_text(std::string bytes, const language::Language* language) {
  std::string declared = language == nullptr ? "" : language::declared_encoding(bytes, *language);
  if (bytes.starts_with(kUtf8Bom)) bytes.erase(0, kUtf8Bom.size());
  if (has_utf16_bom(bytes)) declared = "UTF-16";
  for (const std::string& encoding : {declared, {"CP949"}, {"CP1252"}, {"ISO-8859-1"}}) {
    if (encoding.empty()) continue;
    if (auto text = convert_with_iconv(bytes, encoding)) return std::move(*text);
  }
  return bytes;
}

void upgrade_payloads(SqlConnection& connection, const language::Languages& languages) {
  std::vector<std::int64_t> serials;
  connection.run("SELECT serial FROM submissions WHERE kind = 'grade'", {},
                 [&](const SqlRow& row) { serials.push_back(row.integer(0)); });
  for (const std::int64_t serial : serials) {
    GradePayload payload;
    connection.run("SELECT document FROM orders WHERE submission = ?", {serial},
                   [&](const SqlRow& row) { payload = grade_payload_from(row.text(0)); });
    if (is_utf8(payload.source)) continue;
    const auto found =
        std::ranges::find(languages.all(), payload.language, &language::Language::id);
    payload.text =
        first_release_text(payload.source, found == languages.all().end() ? nullptr : &*found);
    connection.run("UPDATE orders SET document = ? WHERE submission = ?",
                   {to_json_text(payload), serial});
  }
}

/// Returns the hash of the problem document.
std::string convert_snapshot(const std::string& revision, BlobStore& blobs,
                             evaluate::Context& context) {
  const TemporaryFolder folder(context.store.scratch());
  const Json snapshot = parse_json(read_whole(blobs.open(revision)));
  for (const Json& file : snapshot.at("files")) {
    const std::string name = file.at("path");
    const language::Language* language =
        name.starts_with("include/") ? language::language_of_included(name, context.languages)
                                     : nullptr;
    const std::string hash = file.at("hash");
    Fd content = blobs.open(hash);
    if (sha256_hex(content) != hash)
      throw JudgeError(fmt::format("its file {} is damaged", quote(name)));
    // The problem's own programs were stored decoded, and these as they came.
    if (language != nullptr || name == "judge.yaml") {
      if (const std::string bytes = read_whole(content); !is_utf8(bytes))
        content = memory_file(first_release_text(bytes, language));
    }
    const fs::path path = formats::path_within(folder.path(), name, "the snapshot");
    fs::create_directories(path.parent_path());
    const Fd copy = create_file(path, 0400);
    for_each_chunk(content, [&](std::string_view chunk) { write_all(copy, chunk, name); });
  }
  const Problem problem = formats::load_problem(folder.path(), formats::Reach::kOwnFiles);
  return store_problem(evaluate::prepare(problem, context),
                       [&](const Fd& file) { return blobs.put(file); });
}

}  // namespace

void upgrade_first_release(Database& database, BlobStore& blobs,
                           const language::Languages& languages,
                           const evaluate::ContextOptions& options, const Log& log) {
  std::vector<std::string> revisions;
  database.write([&](SqlConnection& connection) {
    if (connection.run("DELETE FROM pending_upgrades WHERE name = 'first release'") > 0) {
      upgrade_payloads(connection, languages);
      connection.run(
          "INSERT INTO converted_revisions (original) SELECT revision FROM problems UNION"
          " SELECT revision FROM submissions WHERE kind = 'grade' AND status <> 'finished'");
    }
    connection.run("SELECT original FROM converted_revisions WHERE converted IS NULL", {},
                   [&](const SqlRow& row) { revisions.push_back(row.text(0)); });
  });
  for (const std::string& revision : revisions) {
    try {
      evaluate::Context context(languages, options);
      const std::string converted = convert_snapshot(revision, blobs, context);
      blobs.flush();
      database.write([&](SqlConnection& connection) {
        connection.run("UPDATE converted_revisions SET converted = ? WHERE original = ?",
                       {converted, revision});
      });
    } catch (const std::exception& error) {
      throw_if_interrupted();
      log(
          fmt::format("warning: cannot convert the stored revision {}: {}; fix that and restart "
                      "the server, or upload its problem again",
                      revision, error.what()));
    }
  }
}

}  // namespace judge::server
