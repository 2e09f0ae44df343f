#pragma once

// The results that --report can write in every format.

#include "base/fd.hpp"
#include "model/findings.hpp"
#include "model/gradebook.hpp"
#include "model/mutation_report.hpp"
#include "model/set_result.hpp"

namespace judge::report {

enum class Format { kJson, kCsv, kJunit, kHtml };

void write_json(const Gradebook& book, const ChunkSink& sink);
void write_json(const Verification& verification, const ChunkSink& sink);
void write_json(const MutationReport& report, const ChunkSink& sink);
void write_json(const SetResult<Verification>& set, const ChunkSink& sink);
void write_json(const SetResult<MutationReport>& set, const ChunkSink& sink);

/// A row for each student, finding or mutant, that Excel opens as it is: UTF-8 with a BOM, CRLF,
/// and no text that starts a formula.
void write_csv(const Gradebook& book, const ChunkSink& sink);
void write_csv(const Verification& verification, const ChunkSink& sink);
void write_csv(const MutationReport& report, const ChunkSink& sink);
void write_csv(const SetResult<Verification>& set, const ChunkSink& sink);
void write_csv(const SetResult<MutationReport>& set, const ChunkSink& sink);

/// A case for each test, finding or mutant. A contestant's or a problem's fault is a failure, and
/// the judge's own an error.
void write_junit(const Gradebook& book, const ChunkSink& sink);
void write_junit(const Verification& verification, const ChunkSink& sink);
void write_junit(const MutationReport& report, const ChunkSink& sink);
void write_junit(const SetResult<Verification>& set, const ChunkSink& sink);
void write_junit(const SetResult<MutationReport>& set, const ChunkSink& sink);

/// One file. The first two hold their data as JSON, and the scripts of judge/web/report.
void write_html(const Gradebook& book, const ChunkSink& sink);
void write_html(const Verification& verification, const ChunkSink& sink);
void write_html(const MutationReport& report, const ChunkSink& sink);
void write_html(const SetResult<Verification>& set, const ChunkSink& sink);
void write_html(const SetResult<MutationReport>& set, const ChunkSink& sink);

template <typename Result>
void write_as(Format format, const Result& result, const ChunkSink& sink) {
  if (format == Format::kJson) write_json(result, sink);
  if (format == Format::kCsv) write_csv(result, sink);
  if (format == Format::kJunit) write_junit(result, sink);
  if (format == Format::kHtml) write_html(result, sink);
}

}  // namespace judge::report
